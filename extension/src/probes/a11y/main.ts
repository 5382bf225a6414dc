import { extend } from "../../page/kit";
import { announced } from "./announced";
import { begin, end, show, stop } from "./walk";

extend<"a11y">({
  "page.a11y/begin": begin,
  "page.a11y/end": end,
  "page.a11y/stop": stop,
  "page.a11y/show": show,
  "page.a11y/announced": announced,
});
