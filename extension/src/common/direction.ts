import type { Root } from "../wire.gen";

/** This is also sent to a page as source text, to run before the page has a root, so it must stand alone. */
export function setDirection({ rtl, class: name }: Root): void {
  const apply = () => {
    const root = document.documentElement;
    if (name) root?.classList.toggle(name, rtl);
    else root?.setAttribute("dir", rtl ? "rtl" : "ltr");
    if (name) document.body?.classList.toggle(name, rtl);
  };
  if (window !== top) return;
  apply();
  if (document.body) return;
  const observer = new MutationObserver(() => {
    apply();
    if (document.body) observer.disconnect();
  });
  observer.observe(document, { childList: true, subtree: true });
}
