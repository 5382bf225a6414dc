import react from "@vitejs/plugin-react";

export default {
  plugins: [react()],
  // Otherwise the watcher drops a save that comes within 50 ms of the last.
  server: { watch: { awaitWriteFinish: { stabilityThreshold: 20, pollInterval: 10 } } },
  cacheDir: ".cache",
  optimizeDeps: { include: ["react", "react-dom/client"] },
};
