import { extend } from "../../page/kit";
import { parseTable, readTable } from "./read";

extend<"tables">({ "page.tables/read": readTable, "page.tables/parse": parseTable });
