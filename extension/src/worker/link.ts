// The connection to the relay: native messaging, or a websocket where a pairing says so. It keeps itself up.

import type { LinkStatus } from "../common/popup";
import { type Frame, HOST_NAME, type Pairing, type Proof } from "../wire.gen";
import { ignore, Signal, sleep } from "./async";
import { addBundledHeaders } from "./headers";
import { controls, stateChanged } from "./state";

const RETRY_MS = 250;
/** After this many failures in a row only the alarm tries again, so that an unused extension lets its worker sleep. */
const QUICK_RETRIES = 12;
/** A paired relay starts when a server needs it, and cannot tell us. So a paired extension keeps asking. */
const PAIRED_RETRY_MS = 500;
const REFUSED_RETRY_MS = 10_000;
/** Chrome stops a worker whose websocket has been silent for 30 s. */
const KEEPALIVE_MS = 20_000;
/** Chrome's error when no native messaging host of that name is installed. */
const HOST_NOT_FOUND = /not found/i;

export const received = new Signal<[Frame]>();
export const dropped = new Signal<[]>();

/** The popup shows this. */
export let status: LinkStatus = { kind: "connecting" };

const retried = new Signal<[]>();
let write: ((frame: Frame) => void) | undefined;
let hangUp: (() => void) | undefined;
let isConnecting = false;
let failures = 0;

export function send(frame: Frame): void {
  write?.(frame);
}

export async function stayConnected(): Promise<void> {
  if (isConnecting) return;
  isConnecting = true;
  const bundled = await bundledPairing();
  if (bundled) await addBundledHeaders();
  do {
    const pairing = bundled ?? controls.pairing;
    const endedAs = await (pairing ? overPairing(pairing) : overNativePort());
    setStatus(endedAs);
    write = undefined;
    hangUp = undefined;
    dropped.emit();
    await sleep(failures < QUICK_RETRIES ? RETRY_MS : PAIRED_RETRY_MS);
    failures++;
  } while (failures < QUICK_RETRIES || (bundled ?? controls.pairing));
  isConnecting = false;
}

/** Starts again at once, as after a change of pairing. */
export function reconnect(): void {
  failures = 0;
  hangUp?.();
  retried.emit();
  stayConnected();
}

function setStatus(now: LinkStatus): void {
  if (JSON.stringify(now) === JSON.stringify(status)) return;
  status = now;
  stateChanged.emit();
}

function receive(frame: Frame): void {
  if (!frame.ready) {
    received.emit(frame);
    return;
  }
  failures = 0;
  const { version } = frame.ready;
  setStatus({
    kind: version === chrome.runtime.getManifest().version ? "connected" : "versions differ",
    detail: version,
  });
}

function bundledPairing(): Promise<Pairing | undefined> {
  return fetch("/link.json").then((response) => response.json(), ignore);
}

/** Resolves when the link has ended, with the reason. So does overPairing. */
function overNativePort(): Promise<LinkStatus> {
  const port = chrome.runtime.connectNative(HOST_NAME);
  const { promise, resolve } = Promise.withResolvers<LinkStatus>();
  write = (frame) => port.postMessage(frame);
  hangUp = () => {
    port.disconnect();
    resolve({ kind: "connecting" });
  };
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => {
    const detail = chrome.runtime.lastError?.message ?? "";
    resolve({ kind: HOST_NOT_FOUND.test(detail) ? "not installed" : "relay failed", detail });
  });
  return promise;
}

/** Chrome slows websockets down after a few have failed, so a plain request asks first whether anything listens. */
async function overPairing(pairing: Pairing): Promise<LinkStatus> {
  await chrome.runtime.getPlatformInfo(); // Only calls to Chrome keep the worker from being stopped.
  const listens = await fetch(`http://127.0.0.1:${pairing.port}/`, { signal: AbortSignal.timeout(1000) }).catch(ignore);
  const isRefused = !!listens && !(await overWebsocket(pairing));
  if (isRefused) {
    setStatus({ kind: "wrong code" });
    await retried.first(() => true, AbortSignal.timeout(REFUSED_RETRY_MS)).catch(ignore);
  }
  return { kind: isRefused ? "wrong code" : "awaiting relay" };
}

/** Answers whether the other end knew the secret. */
function overWebsocket({ port, secret }: Pairing): Promise<boolean> {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/`);
  const say = (value: Proof | Frame) => socket.send(JSON.stringify(value));
  const nonce = crypto.randomUUID();
  const keepAlive = setInterval(() => send({}), KEEPALIVE_MS);
  let isProven = false;
  hangUp = () => socket.close();
  socket.onopen = () => say({ nonce });
  socket.onmessage = async ({ data }) => {
    socket.onmessage = null;
    const theirs: Proof = JSON.parse(data);
    const signed = (side: string) => sign(secret, `${side} ${nonce} ${theirs.nonce}`);
    const expected = await signed("relay");
    if (theirs.signature !== expected) return socket.close();
    say({ signature: await signed("extension") });
    isProven = true;
    write = say;
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
  };
  return new Promise<boolean>((resolve) => socket.addEventListener("close", () => resolve(isProven))).finally(() =>
    clearInterval(keepAlive),
  );
}

async function sign(secret: string, text: string): Promise<string> {
  const bytes = (value: string) => new TextEncoder().encode(value);
  const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(text)));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
