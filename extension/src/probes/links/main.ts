import { extend, shownText } from "../../page/kit";
import { fetchOnce } from "./fetch";
import { list } from "./list";

extend<"links">({ "page.links/list": list, "page.links/fetch": fetchOnce, "page.links/view": view });

/** A clock's digits make no other view, and neither does the fragment itself, which a page may show. */
function view(): string {
  const text = shownText(document.documentElement).replaceAll(location.hash, "").replace(/\d+/g, "");
  return `${document.querySelectorAll("img, svg, canvas, input, select, textarea").length} ${text.slice(0, 100_000)}`;
}
