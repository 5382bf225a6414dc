import { createApp, h } from "vue";
import { createRouter, createWebHistory, RouterView } from "vue-router";
import SignIn from "./SignIn.vue";

const Settings = { name: "Settings", render: () => h("h1", "Settings") };
const routes = [
  { path: "/", name: "home", component: SignIn, props: { title: "Welcome" } },
  { path: "/settings", name: "settings", component: async () => Settings },
  { path: "/locked", component: Settings, beforeEnter: () => false },
  { path: "/:rest(.*)*", component: { render: () => h("h1", "Not found") } },
];

createApp({ name: "App", render: () => h(RouterView) })
  .use(createRouter({ history: createWebHistory(), routes }))
  .mount("#app");
