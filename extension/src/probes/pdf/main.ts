import { extend } from "../../page/kit";
import { parsePdf, readPdf } from "./read";

extend<"pdf">({ "page.pdf/read": readPdf, "page.pdf/parse": parsePdf });
