// Reads what the person types in the popup. The popup shows them the message of any error thrown here.

import type { Pairing } from "../wire.gen";

/** The server's --browser setting gives these a meaning of their own. */
const RESERVED_NAMES = ["auto", "live", "launch", "private"];
/** A port, then 26 characters of base32, with any spaces and hyphens between them. */
const PAIRING_CODE = /^(\d{1,5})[\s-]+((?:[A-Z2-7][\s-]*){26})$/;

/** Returns the host of a site or of a whole address. */
export function parseSite(text: string): string {
  const withoutScheme = text.trim().replace(/^[a-z]+:\/\//i, "");
  const host = URL.parse(`https://${withoutScheme.replace(/^\*\./, "")}`)?.hostname;
  if (!host || /[^\w.:[\]-]/.test(host)) throw new Error("Enter a site, such as example.com.");
  return host.replace(/\.$/, "");
}

/** An empty text gives no name. */
export function parseProfileName(text: string): string | undefined {
  const name = text.trim().toLowerCase();
  if (!/^[a-z0-9-]{0,30}$/.test(name) || RESERVED_NAMES.includes(name)) {
    throw new Error("Use up to 30 letters, digits and hyphens, and none of auto, live, launch and private.");
  }
  return name || undefined;
}

export function parsePairingCode(code: string): Pairing {
  const [, port, secret] = PAIRING_CODE.exec(code.trim().toUpperCase()) ?? [];
  if (!secret || Number(port) > 65535) throw new Error('That is not a pairing code. "offstage pair" prints one.');
  return { port: Number(port), secret: secret.replace(/[\s-]/g, "") };
}
