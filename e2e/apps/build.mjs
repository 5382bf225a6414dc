// Bundles one of the apps that the tests drive. The arguments are the folder to write to, and the app's name.
import { build } from "esbuild";

await build({
  entryPoints: [`${import.meta.dirname}/${process.argv[3]}.app.*`],
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  loader: { ".ttf": "dataurl", ".svg": "dataurl" },
  jsx: "automatic",
  alias: { vue: "vue/dist/vue.esm-bundler.js" },
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "error",
});
