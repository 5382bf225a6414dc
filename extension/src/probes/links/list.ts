import {
  allElements,
  askHook,
  contains,
  elementOf,
  isHookedLate,
  lineage,
  matches,
  nameOf,
  refOf,
} from "../../page/kit";
import type { Link } from "../../wire.gen";
import { fragmentExists } from "./fragments";

const LINKS = "a[href], area[href]";
/** Each selector, with the attribute that holds the address. */
const RESOURCES: [selector: string, attribute: string][] = [
  [":is(img, script, iframe, frame, video, audio, source, track, embed, input[type=image])[src]", "src"],
  ["link[href]:is([rel~=stylesheet], [rel*=icon], [rel~=manifest], [rel~=preload], [rel~=modulepreload])", "href"],
  ["video[poster]", "poster"],
  ["object[data]", "data"],
];
const SCRIPTED =
  "[onclick], [role=button], [role=tab], [role=menuitem], [aria-controls], [aria-expanded], [data-toggle], [data-bs-toggle]";

export function list(ref: number): Link[] {
  const within = ref ? elementOf(ref) : undefined;
  // The tab's log misses what came from the memory cache, and what came before the tab was held.
  const timings = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  const arrived = new Set(timings.filter(({ responseStatus }) => responseStatus === 200).map(({ name }) => name));
  const links: Link[] = [];
  for (const element of allElements()) {
    if (!matches(element, "[href], [src], [srcset], [poster], [data]") || (within && !contains(within, element)))
      continue;
    if (matches(element, LINKS)) links.push(linkOf(element));
    else links.push(...resourcesOf(element, arrived));
  }
  return links;
}

function addressed(element: Element, written: string): Link {
  const isInline = /^\s*(data|blob):/i.test(written);
  const url = isInline ? "data:" : (URL.parse(written, element.baseURI)?.href ?? "");
  return { ref: refOf(element), written: written.slice(0, 300), url };
}

function linkOf(element: Element): Link {
  const link = addressed(element, element.getAttribute("href") ?? "");
  const [address, fragment] = link.url.split(/#(.*)/);
  const here = fragment !== undefined && address === location.href.split("#")[0];
  const method = element.getAttribute("data-method") ?? element.getAttribute("data-turbo-method") ?? "get";
  const dangling = here && !!fragment && !fragmentExists(fragment);
  return {
    ...link,
    text: nameOf(element, "link").slice(0, 100),
    inNav: lineage(element).some((at) => matches(at, "nav, header, [role=navigation], [role=banner]")),
    download: element.hasAttribute("download"),
    acts: method.toLowerCase() !== "get",
    here,
    dangling,
    mayRoute: dangling && (isHookedLate || askHook("listensToFragment", undefined)),
    scripted: matches(element, SCRIPTED),
  };
}

function resourcesOf(element: Element, arrived: Set<string>): Link[] {
  const written = RESOURCES.flatMap(
    ([selector, name]) => (matches(element, selector) && element.getAttribute(name)) || [],
  );
  // https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute
  const candidates = (element.getAttribute("srcset") ?? "").matchAll(/[\s,]*(\S*[^\s,])(?:,+|\s[^,]*|$)/g);
  const shown = element instanceof HTMLImageElement && element.complete && element.naturalWidth && element.currentSrc;
  return [...new Set([...written, ...candidates.map(([, address = ""]) => address)])]
    .map((address) => addressed(element, address))
    .map((link) => ({ ...link, resource: true, loaded: link.url === shown || arrived.has(link.url) }));
}
