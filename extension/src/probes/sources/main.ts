// Leads from a place in the page's code to the project's own file and line. Nothing is kept between calls, since a dev
// server's files change under the same address.

import { extend } from "../../page/kit";
import type { CodePlace, Locating, Location } from "../../wire.gen";
import { Files, Unmappable } from "./files";
import { locateRule } from "./rules";
import { locateInScript } from "./scripts";
import { locateTag } from "./templates";

function locate({ places, fragment }: Locating): Promise<Location[]> {
  const files = new Files(fragment);
  const unknown = (error: unknown): Location => ({
    unmapped: error instanceof Unmappable ? error.message : "its source map cannot be read",
  });
  return Promise.all(places.map((place) => locateOne(place, files).catch(unknown)));
}

async function locateOne(place: CodePlace, files: Files): Promise<Location> {
  const { url = "", rule, tag } = place;
  if (rule) return locateRule(url, rule, files);
  if (tag) return locateTag(url, tag, files);
  return url ? locateInScript(place, files) : {};
}

extend<"sources">({ "page.sources/locate": locate });
