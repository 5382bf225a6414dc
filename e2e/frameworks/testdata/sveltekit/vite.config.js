import { sveltekit } from "@sveltejs/kit/vite";

export default { plugins: [sveltekit()], cacheDir: ".vite", server: { fs: { strict: false } } };
