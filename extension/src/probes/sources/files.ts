// The scripts, stylesheets and source maps of one call. They are fetched with the page's own rights, and no more.

import { AnyMap, type TraceMap } from "@jridgewell/trace-mapping";
import { allows } from "../../common/sites";
import { tabState } from "../../page/kit";

const MAX_MEGABYTES = 20;
const MAX_REQUESTS = 200;
const FETCH_MS = 4000;
/** https://tc39.es/ecma426/#sec-linking-generated-code */
const MAP_COMMENT = /\/[/*][#@] ?sourceMappingURL=([^\s*'"`]+)\s*(?:\*\/)?\s*?$/gm;

/** Its message goes into the reply. */
export class Unmappable extends Error {}

export interface Served {
  text: string;
  bytes: number;
  /** Where its source map is. */
  link?: string;
  /** In epoch milliseconds, or NaN. */
  modifiedAt: number;
}

export class Files {
  private readonly served = new Map<string, Promise<Served>>();
  private readonly maps = new Map<string, Promise<TraceMap>>();

  constructor(private readonly fragment: string) {}

  /** The file as the page loaded it, if Chrome's cache still has that. */
  loaded(url: string): Promise<Served> {
    return remembered(this.served, `loaded ${url}`, () => this.request(url, "force-cache"));
  }

  /** The file as its server has it now. The cache keeps the page's own copy. */
  current(url: string): Promise<Served> {
    return remembered(this.served, `current ${url}`, () => this.request(url, "no-store"));
  }

  /** The map at a link, which is either a data: address or relative to the file's own. */
  mapAt(link: string, fileURL: string): Promise<TraceMap> {
    return remembered(this.maps, `${fileURL} ${link}`, async () => {
      const isInline = link.startsWith("data:");
      const url = isInline ? link : new URL(link, fileURL).href;
      const { text } = await this.current(url);
      return new AnyMap(text.replace(/^\)\]\}'.*/, ""), isInline ? fileURL : url);
    });
  }

  private async request(url: string, cache: RequestCache): Promise<Served> {
    if (!/^(https?|data):/.test(url)) throw new Unmappable("no source map");
    const policy = tabState?.policy;
    if (!policy || !allows(policy, url)) throw new Unmappable("the site rules forbid its site");
    if (this.served.size >= MAX_REQUESTS) throw new Unmappable("too many files for one call");
    const address = url.startsWith("data:") ? url : url.split("#", 1).join() + this.fragment;
    // Vite wraps a stylesheet in a script, unless it is asked for as one.
    const headers = { Accept: /\.(css|s[ac]ss|less)$/.test(url) ? "text/css,*/*;q=0.1" : "*/*" };
    const options = { cache, headers, redirect: "error", signal: AbortSignal.timeout(FETCH_MS) } as const;
    const response = await fetch(address, options).catch(() => {
      throw new Unmappable("the page cannot fetch it, or its map");
    });
    if (!response.ok) throw new Unmappable(`it or its map was answered ${response.status}`);
    const { text, bytes } = await read(response);
    const header = (name: string) => response.headers.get(name) ?? undefined;
    const link = header("SourceMap") ?? header("X-SourceMap") ?? linkIn(text);
    return { text, bytes, link, modifiedAt: Date.parse(header("Last-Modified") ?? "") };
  }
}

export function linkIn(text: string): string | undefined {
  return [...text.matchAll(MAP_COMMENT)].at(-1)?.[1];
}

export function remembered<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

async function read({ body }: Response): Promise<Pick<Served, "text" | "bytes">> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_MEGABYTES << 20) throw new Unmappable(`it or its map is over ${MAX_MEGABYTES} MiB`);
    chunks.push(chunk);
  }
  return { text: await new Blob(chunks).text(), bytes };
}
