// The popup's parts about consent: the offer of the first run, the agents' questions, and the list of sites.

import type { AgentView, Approval, Overview } from "../common/popup";
import type { Access } from "../common/sites";
import { button, type Child, h } from "./dom";
import type { Tell } from "./main";

const ACCESS: Record<Access, string> = { allow: "Allow", ask: "Ask", readOnly: "Read only", block: "Block" };
const GRANTS = { visit: "allowed this time", run: "allowed for this run", no: "refused for this run" };

export function offerCard({ hasChosen }: Overview, tell: Tell): Child[] {
  if (hasChosen) return [];
  const about = "before an agent uses a site";
  return [
    h(
      "div.card.offer",
      h("p", "Agents may use any site that you are signed in to."),
      h(
        "div.row",
        button("Ask me first", about, () => tell("setOthers", "ask"), "primary"),
        button("Keep it that way", "allow all sites", () => tell("setOthers", "allow")),
      ),
    ),
  ];
}

export function questionCards({ agents }: Overview, tell: Tell): Child[] {
  return agents.flatMap(({ id, name, questions }) =>
    questions.map((site) => {
      const choice = (label: string, answer: Approval, kind?: string) =>
        button(label, `${name} on ${site}`, () => tell("approve", { agent: id, site, answer }), kind);
      return h(
        "div.card.handoff",
        h("h2", `${name} asks`),
        h("p", "May it use ", h("strong", site), " and its subdomains, signed in as you?"),
        h(
          "div.row",
          choice("This time", "visit", "primary"),
          choice("This run", "run"),
          choice("Always", "always"),
          h("span.grow"),
          choice("No", "no"),
        ),
      );
    }),
  );
}

export function grantRows({ id, name, grants }: AgentView, tell: Tell): Child[] {
  return grants.map(({ site, answer }) =>
    h(
      "div.row",
      h("span.grow", site, h("span.quiet", ` · ${GRANTS[answer]}`)),
      button("Ask again", `${name} on ${site}`, () => tell("approve", { agent: id, site })),
    ),
  );
}

export function siteRows({ sites, others }: Overview, tell: Tell): Child[] {
  const named = Object.entries(sites).sort(([a], [b]) => a.localeCompare(b));
  return [
    ...named.map(([site, now]) =>
      h(
        "li.row",
        h("span.grow", site),
        button("Remove", site, () => tell("setSite", { site })),
        accessChoice(site, now, (access) => tell("setSite", { site, access })),
      ),
    ),
    h(
      "li.row",
      h("strong.grow", "All other sites"),
      accessChoice("All other sites", others, (access) => tell("setOthers", access)),
    ),
  ];
}

export function describeSites({ sites, others }: Overview): string {
  const count = Object.keys(sites).length;
  return count ? `${count} listed, others: ${ACCESS[others]}` : `All: ${ACCESS[others]}`;
}

export function accessOptions(chosen: Access): HTMLOptionElement[] {
  return Object.entries(ACCESS).map(
    ([access, label]) => new Option(label, access, access === chosen, access === chosen),
  );
}

function accessChoice(label: string, chosen: Access, choose: (access: Access) => void): HTMLElement {
  const select = h("select", ...accessOptions(chosen)) as HTMLSelectElement;
  return Object.assign(select, { ariaLabel: label, onchange: () => choose(select.value as Access) });
}
