// Chrome lets a page open one tab in the five seconds after a press. A synthetic press does not count for that, so the
// same account is kept here, out of the page's reach. https://html.spec.whatwg.org/#transient-activation

const LASTS_MS = 5000;

declare global {
  var offstageActivatedAt: number | undefined;
  var offstageMayDownload: boolean | undefined;
}

export function activate(): void {
  sharedWindow().offstageActivatedAt = Date.now();
  sharedWindow().offstageMayDownload = true;
}

/** A real press counts too. Chrome keeps that account itself. */
export function isActivated(): boolean {
  return navigator.userActivation.isActive || Date.now() - (sharedWindow().offstageActivatedAt ?? 0) < LASTS_MS;
}

/** Answers whether there is a press to spend, and spends it. */
export function spendActivation(): boolean {
  const wasActivated = isActivated();
  sharedWindow().offstageActivatedAt = undefined;
  return wasActivated;
}

/** A press also earns one download, however much later that comes. Answers whether there is one to spend. */
export function spendDownload(): boolean {
  const mayDownload = !!sharedWindow().offstageMayDownload;
  sharedWindow().offstageMayDownload = false;
  return mayDownload;
}

/** The frames of one origin share a press. */
function sharedWindow(): typeof window {
  let shared = window;
  while (shared.frameElement) shared = shared.parent as typeof window;
  return shared;
}
