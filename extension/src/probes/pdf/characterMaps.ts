// Many Chinese, Japanese and Korean PDFs only name a standard character map. The build puts all of those in the bundle.

/** PDF.js asks this for the files that it would otherwise fetch. */
export class CharacterMaps {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const name = filename.replace(/\.bcmap$/, "");
    const file: { default: Uint8Array } = await import(`../../../node_modules/pdfjs-dist/cmaps/${name}.bcmap`);
    return file.default.slice();
  }
}
