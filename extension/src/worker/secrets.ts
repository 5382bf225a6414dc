// The values that an agent's replies must hide. They are kept for its run, in memory, so that a shell's next process
// knows them too.

import { MAX_SECRETS } from "../wire.gen";
import { pageReported } from "./pages";
import { sendAgentEvent } from "./servers";
import { type Agent, agents, save } from "./state";

export function secretsOf({ secrets }: Agent): string[] {
  return secrets ? [...secrets.typed, ...secrets.seen] : [];
}

export function tellSecrets(agent: Agent): void {
  if (agent.secrets) sendAgentEvent(agent, "agent.secrets", secretsOf(agent));
}

export function keepSecrets(agent: Agent, kind: "typed" | "seen", values: string[], replaced?: string): void {
  agent.secrets ??= { typed: [], seen: [] };
  const kept = agent.secrets[kind].filter((value) => value !== replaced && !values.includes(value));
  agent.secrets[kind] = [...kept, ...values].slice(-MAX_SECRETS);
  tellSecrets(agent);
  save();
}

export function installSecrets(): void {
  pageReported.on((tab, report) => {
    const agent = agents.get(tab.holder ?? "");
    if (agent && "secret" in report) keepSecrets(agent, "seen", [report.secret.value], report.secret.replaces);
  });
}
