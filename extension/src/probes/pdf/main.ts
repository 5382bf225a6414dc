import { extend } from "../../page/kit";
import { readPdf } from "./read";

extend<"pdf">({ "page.pdf/read": readPdf });
