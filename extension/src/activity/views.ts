// The activity log as the page shows it: a card for each stay of one agent on one site, newest first.

import { type Deed, labelOf } from "../common/activity";
import { type Child, h } from "../popup/dom";

/** After a pause this long, the same agent on the same site gets a new card. */
const PAUSE_MS = 30 * 60_000;
/** What left the browser, or came into it. */
const NOTABLE = ["sent", "downloaded", "browser_upload_file"];

export function matches(deed: Deed, search: string): boolean {
  const text = [deed.agent, deed.site + deed.path, labelOf(deed.kind), deed.text].join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** Takes deeds newest first. Agents that work side by side do not break up each other's cards. */
export function visitsOf(deeds: Deed[]): Deed[][] {
  const visits: Deed[][] = [];
  const open = new Map<string, Deed[]>();
  for (const deed of deeds) {
    const key = JSON.stringify([deed.agent, deed.site, dayOf(deed)]);
    const visit = open.get(key);
    if (visit && (visit.at(-1)?.at ?? 0) - deed.at < PAUSE_MS) visit.push(deed);
    else {
      const begun = [deed];
      open.set(key, begun);
      visits.push(begun);
    }
  }
  return visits;
}

export function visitCard(deeds: Deed[]): Child {
  const [first] = deeds;
  return (
    first &&
    h(
      "section",
      h("h2", first.site, h("span.quiet", ` · ${first.agent} · ${dayOf(first)}`)),
      h("ol", ...deeds.map(deedRow)),
    )
  );
}

function deedRow({ at, kind, path, text, count }: Deed): Child {
  const date = new Date(at);
  const time = h("time.quiet", date.toLocaleTimeString([], { timeStyle: "medium", hourCycle: "h23" }));
  return h(
    "li",
    Object.assign(time, { dateTime: date.toISOString() }),
    h(NOTABLE.includes(kind) ? "span.kind.notable" : "span.kind", labelOf(kind)),
    h(
      "span",
      h("bdi", text || path),
      !!count && h("span.quiet", ` ×${count}`),
      !!text && path.length > 1 && h("bdi.quiet.path", path),
    ),
  );
}

function dayOf({ at }: Deed): string {
  return new Date(at).toLocaleDateString([], { dateStyle: "medium" });
}
