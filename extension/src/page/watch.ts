// Whether a frame has reacted to an action, and which animations the action began.

import { own } from "../common/members";
import type { LoadingBlob } from "../common/port";
import { isRunning, isWorthWaitingFor, runningAnimations, targetOf } from "./animations";
import { forgetAnnouncements, noteInvalid, noteMutations, noteRevealed } from "./announcements";
import { knownRoots, lineage } from "./dom";
import { announceFocus } from "./focusEvents";
import { askHook } from "./hook";
import { forgetInput, lookBeforeInput } from "./looks";
import { Causes } from "./meanwhile";
import { nextTask } from "./tasks";

/** Reactions that leave the DOM as it was. */
const REACTIONS = ["input", "change", "submit", "reset", "invalid", "beforetoggle", "close", "play", "pause", "scroll"];
/** An animation whose end begins another is followed this many times, and is a loop after that. */
const ANIMATION_ROUNDS = 3;
const INPUTS = ["pointerover", "pointerdown", "keydown", "input", "drop"];
const MAX_RECORDS = 200;
const MAX_ARRIVALS = 500;

export class PageWatch {
  reacted = false;
  clicked = false;
  /** The addresses of the resources that have reached the frame. */
  readonly arrived: string[] = [];

  readonly causes = new Causes();
  /** The element that last had the pointer or a key. */
  actedOn?: Element;

  private readonly ended = new AbortController();
  private readonly seenAnimations = new WeakSet<Animation>(runningAnimations());
  /** For each node that has changed, whether the action had a part in that. */
  private readonly changed = new WeakMap<Node, boolean>();
  private readonly earlierBlobs = new Set(blobFrames().map(({ src }) => src));
  private readonly blobsSince = new Map<string, number>();
  private readonly loaded = new WeakSet<EventTarget>();
  private animations: Animation[] = [];
  private rounds = 0;

  constructor() {
    const { signal } = this.ended;
    const react = () => {
      this.reacted ||= !askHook("isBackground", undefined);
    };
    // A popover opens without any mutation, just after this event.
    const noteToggle = () => {
      if (!askHook("isBackground", undefined)) void nextTask().then(() => signal.aborted || noteRevealed(this.actedOn));
    };
    const noteClick = () => {
      this.clicked = true;
    };
    const noteTarget = (event: Event) => {
      const [target] = event.composedPath();
      if (target instanceof Element) this.actedOn = target;
    };
    for (const type of INPUTS) window.addEventListener(type, noteTarget, { capture: true, passive: true, signal });
    const observer = new MutationObserver((records) => this.noteMutations(records.filter(isChange)));
    signal.addEventListener("abort", () => observer.disconnect());
    const arrivals = new PerformanceObserver((list) => {
      for (const { name } of list.getEntries()) if (this.arrived.length < MAX_ARRIVALS) this.arrived.push(name);
    });
    arrivals.observe({ type: "resource" });
    signal.addEventListener("abort", () => arrivals.disconnect());
    window.addEventListener("click", noteClick, { capture: true, signal });
    document.addEventListener("load", ({ target }) => target && this.loaded.add(target), { capture: true, signal });
    for (const root of knownRoots()) {
      observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
      root.addEventListener("invalid", noteInvalid, { capture: true, signal });
      root.addEventListener("beforetoggle", noteToggle, { capture: true, signal });
      for (const type of REACTIONS) root.addEventListener(type, react, { capture: true, signal });
    }
  }

  end(): void {
    this.ended.abort();
    forgetAnnouncements();
  }

  /** Counts those that the action began. One that has just ended counts once more: its event comes with a frame. */
  countAnimations(): number {
    const count = this.animations.length;
    this.animations = this.animations.filter(isRunning);
    if (count || this.rounds >= ANIMATION_ROUNDS) return count;
    const begun = runningAnimations().filter((animation) => !this.seenAnimations.has(animation));
    for (const animation of begun) this.seenAnimations.add(animation);
    this.animations = begun.filter((animation) => !this.isPagesOwn(animation) && isWorthWaitingFor(animation));
    if (this.animations.length) this.rounds++;
    return this.animations.length;
  }

  /** The worker follows the loads of other frames. Chrome tells it nothing of a blob's. */
  loadingBlobs(): LoadingBlob[] {
    const loading = blobFrames().filter((frame) => !this.earlierBlobs.has(frame.src) && !this.loaded.has(frame));
    return loading.map(({ src: url, contentDocument }) => {
      const since = this.blobsSince.get(url) ?? Date.now();
      this.blobsSince.set(url, since);
      return { url, unshownMs: (contentDocument?.URL ?? url) === url ? 0 : Date.now() - since };
    });
  }

  private noteMutations(records: MutationRecord[]): void {
    if (!records.length) return;
    const isCaused = !askHook("isBackground", undefined);
    this.reacted ||= isCaused;
    for (const { target } of records.slice(0, MAX_RECORDS)) {
      this.changed.set(target, isCaused || !!this.changed.get(target));
    }
    this.causes.note(records, isCaused);
    noteMutations(records, isCaused, this.actedOn);
  }

  /** The nearest change above an animation is taken for its cause. */
  private isPagesOwn(animation: Animation): boolean {
    const nearest = lineage(targetOf(animation)).find((element) => this.changed.has(element));
    return !!nearest && !this.changed.get(nearest);
  }
}

/** A page that closes its menus at every click sets their attributes to what they were, and Chrome reports that too. */
function isChange({ type, target, attributeNamespace, attributeName, oldValue }: MutationRecord): boolean {
  if (type === "characterData") return target.nodeValue !== oldValue;
  return !attributeName || own(target as Element).getAttributeNS(attributeNamespace, attributeName) !== oldValue;
}

function blobFrames(): HTMLIFrameElement[] {
  return [...document.getElementsByTagName("iframe")].filter(({ src }) => src.startsWith("blob:"));
}

/** Absent between calls, and in a document that is newer than the action. */
export let watch: PageWatch | undefined;

export function beginWatch(): void {
  watch?.end();
  announceFocus();
  lookBeforeInput();
  watch = new PageWatch();
  askHook("watch", undefined);
}

export function endWatch(): void {
  watch?.end();
  watch = undefined;
  forgetInput();
}
