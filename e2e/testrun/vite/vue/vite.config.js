import vue from "@vitejs/plugin-vue";

export default {
  plugins: [vue()],
  // Otherwise the watcher drops a save that comes within 50 ms of the last.
  server: { watch: { awaitWriteFinish: { stabilityThreshold: 20, pollInterval: 10 } } },
  cacheDir: ".cache",
  optimizeDeps: { include: ["vue", "vue-router"] },
};
