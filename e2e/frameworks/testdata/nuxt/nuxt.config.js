export default {
  telemetry: false,
  compatibilityDate: "2025-07-15",
  devtools: { enabled: true, telemetry: false },
  app: { head: { title: "Shop", htmlAttrs: { lang: "en" } } },
};
