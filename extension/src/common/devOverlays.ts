/** The badges and overlays that dev servers put into a page. They are no part of the app. */
export const DEV_OVERLAYS = [
  "nextjs-portal",
  "[data-nextjs-dev-overlay]",
  "vite-error-overlay",
  "vite-plugin-checker-error-overlay",
  "#webpack-dev-server-client-overlay",
  "#react-refresh-overlay",
  "nuxt-error-overlay",
  "#nuxt-devtools-container",
  "nuxt-devtools-inspect-panel",
  "devframes-onboard",
  "#vue-tracer-overlay",
  "#__vue-devtools-container__",
  "#svelte-inspector-host",
  "astro-dev-toolbar",
].join(", ");
