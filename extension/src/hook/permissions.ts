// Reports the requests that Chrome answers with a prompt or a chooser of its own, which no agent can see or press.

import { belongsToAgent } from "../common/tabState";
import type { Permission } from "../wire.gen";
import { report, tab } from "./context";
import { wrap } from "./patch";
import { beginWork, endWork } from "./work";

/** The class, its methods, what they ask for, and the name under which Chrome remembers an answer, if it does. */
const REQUESTS: [owner: string, methods: string[], permission: Permission, remembered?: string][] = [
  ["Geolocation", ["getCurrentPosition", "watchPosition"], "geolocation", "geolocation"],
  ["Notification", ["requestPermission"], "notifications", "notifications"],
  ["PushManager", ["subscribe"], "notifications", "notifications"],
  ["MediaDevices", ["getUserMedia"], "camera or microphone"],
  ["MediaDevices", ["getDisplayMedia"], "screen sharing"],
  ["Navigator", ["requestMIDIAccess"], "device", "midi"],
  ["USB", ["requestDevice"], "device"],
  ["HID", ["requestDevice"], "device"],
  ["Bluetooth", ["requestDevice"], "device"],
  ["Serial", ["requestPort"], "device"],
  ["PaymentRequest", ["show"], "payment"],
  ["CredentialsContainer", ["get", "create"], "passkey"],
];

type Methods = Record<string, unknown>;

export function installPermissions(): void {
  for (const [name, methods, permission, remembered] of REQUESTS) {
    const owner = (window as unknown as Record<string, (Methods & { prototype?: Methods }) | undefined>)[name];
    if (!owner?.prototype) continue;
    for (const method of methods) {
      wrap(method in owner ? owner : owner.prototype, method, (native, args) => {
        if (belongsToAgent(tab.state) && raisesPrompt(permission, args[0]))
          reportUnlessAnswered(permission, remembered);
        return native(...args);
      });
    }
  }
}

/** A sign-in page asks quietly for passkeys and passwords as it loads. */
function raisesPrompt(permission: Permission, options?: CredentialRequestOptions): boolean {
  return permission !== "passkey" || (!!options?.publicKey && options.mediation !== "conditional");
}

async function reportUnlessAnswered(permission: Permission, remembered: string | undefined): Promise<void> {
  const work = beginWork("requests", { ms: 0 });
  const status = remembered && navigator.permissions.query({ name: remembered as PermissionName });
  const state = await Promise.resolve(status || undefined).then(
    (known) => known?.state,
    () => undefined,
  );
  // Chrome gives a hidden page no position, even with the permission.
  const isWithheld = permission === "geolocation" && state === "granted" && document.hidden;
  if (!state || state === "prompt" || isWithheld) report({ permission });
  endWork(work);
}
