import { extend } from "../../page/kit";
import { parse } from "./parse";
import { read } from "./read";

extend<"reader">({ "page.reader/read": read, "page.reader/parse": parse });
