import { extend } from "../../page/kit";
import { inventory } from "./inventory";
import { measure } from "./measure";
import { cover, overflow, overflowWithoutBar } from "./reach";

extend<"inspect">({
  "page.inspect/measure": measure,
  "page.inspect/inventory": inventory,
  "page.inspect/overflow": overflow,
  "page.inspect/overflowWithoutBar": overflowWithoutBar,
  "page.inspect/cover": cover,
});
