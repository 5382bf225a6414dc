// What resize and intersection observers have in common. The page's observers stay Chrome's own, so they work as ever
// whenever the tab is drawn. The clock and Chrome share one record of what the page has been told about each target,
// so that neither repeats the other.

import { wrap, wrapConstructor } from "../patch";
import { living } from "../roots";

interface Observer {
  observe(target: Element, options?: object): void;
  unobserve(target: Element): void;
  disconnect(): void;
}

/** One kind of observer. */
export interface Kind<Native, Entry> {
  name: "ResizeObserver" | "IntersectionObserver";
  /** What must differ between two entries for the page to be told of the second. */
  stateOf(entry: Entry, observer: Native, options: ResizeObserverOptions | undefined): string;
}

interface Registration<Entry> {
  /** Observers are called in the order in which they were made. */
  order: number;
  callback(entries: Entry[], observer: unknown): void;
  /** Counts the calls of disconnect, each of which ends the observations that came before it. */
  generation: number;
}

interface Observation<Native, Entry> {
  observer: Native;
  registration: Registration<Entry>;
  generation: number;
  target: Element;
  options?: ResizeObserverOptions;
  told?: string;
  wasToldByClock?: boolean;
}

/** Like Chrome, it keeps an observer alive only through its targets, and keeps no target alive. */
export class Observers<Native extends Observer, Entry extends { target: Element }> {
  private readonly registrations = new WeakMap<Native, Registration<Entry>>();
  private readonly byTarget = new WeakMap<Element, Map<Native, Observation<Native, Entry>>>();
  private readonly all = new Set<WeakRef<Observation<Native, Entry>>>();
  private observeAgain?: (observation: Observation<Native, Entry>) => void;
  private count = 0;

  constructor(private readonly kind: Kind<Native, Entry>) {}

  get isInUse(): boolean {
    return this.all.size > 0;
  }

  /** invalidate asks for a frame. */
  install(invalidate: () => void): void {
    const prototype = window[this.kind.name].prototype as unknown as Native;
    const { observe, unobserve } = prototype;
    this.observeAgain = ({ observer, target, options }) => {
      unobserve.call(observer, target);
      observe.call(observer, target, options);
    };
    wrapConstructor(window, this.kind.name, (construct, [callback, ...rest]) => {
      if (typeof callback !== "function") return construct(callback, ...rest);
      const observer = construct((entries: Entry[]) => this.passOn(entries, observer), ...rest) as Native;
      this.registrations.set(observer, { order: ++this.count, callback, generation: 0 });
      return observer;
    });
    wrap(prototype, "observe", (native, args, observer) => {
      native(...args);
      this.add(observer, args[0], args[1]);
      invalidate();
    });
    wrap(prototype, "unobserve", (native, args, observer) => {
      native(...args);
      this.byTarget.get(args[0])?.delete(observer);
    });
    wrap(prototype, "disconnect", (native, _, observer) => {
      native();
      const registration = this.registrations.get(observer);
      if (registration) registration.generation++;
    });
  }

  /** Measures every target that measure does not skip, and returns a call for each observer that has news. */
  gather(
    measure: (target: Element, observer: Native) => Entry | undefined,
    onNews?: (entry: Entry) => void,
  ): (() => void)[] {
    const news: { observation: Observation<Native, Entry>; entry: Entry; state: string }[] = [];
    for (const observation of living(this.all)) {
      const { target, observer, options, told } = observation;
      const entry = this.find(observer, target) === observation && measure(target, observer);
      const state = entry && this.kind.stateOf(entry, observer, options);
      if (entry && state && state !== told) news.push({ observation, entry, state });
    }
    for (const { entry } of news) onNews?.(entry);
    news.sort((a, b) => a.observation.registration.order - b.observation.registration.order);

    return [...Map.groupBy(news, ({ observation }) => observation.observer)].map(([observer, own]) => () => {
      // An earlier callback may have ended some of these.
      const current = own.filter(({ observation }) => this.find(observer, observation.target) === observation);
      for (const { observation, state } of current) {
        // Chrome then tells of the target as it is when the tab is next drawn, whatever it told before.
        if (!observation.wasToldByClock) this.observeAgain?.(observation);
        observation.told = state;
        observation.wasToldByClock = true;
      }
      this.call(
        observer,
        current.map(({ entry }) => entry),
      );
    });
  }

  private add(observer: Native, target: Element, options: ResizeObserverOptions | undefined): void {
    const registration = this.registrations.get(observer);
    const existing = this.find(observer, target);
    if (!registration || (existing && existing.options?.box === options?.box)) return;
    const { generation } = registration;
    const observation = { observer, registration, generation, target, options };
    const ofTarget = this.byTarget.get(target) ?? new Map();
    this.byTarget.set(target, ofTarget.set(observer, observation));
    this.all.add(new WeakRef(observation));
  }

  private find(observer: Native, target: Element): Observation<Native, Entry> | undefined {
    const observation = this.byTarget.get(target)?.get(observer);
    if (!observation || observation.generation === observation.registration.generation) return observation;
    this.byTarget.get(target)?.delete(observer);
    return undefined;
  }

  /** Gives the page Chrome's own entries, but for those that repeat the clock's. */
  private passOn(entries: Entry[], observer: Native): void {
    const news: Entry[] = [];
    for (const entry of entries) {
      const observation = this.find(observer, entry.target);
      const state = this.kind.stateOf(entry, observer, observation?.options);
      if (!observation?.wasToldByClock || observation.told !== state) news.push(entry);
      if (observation) Object.assign(observation, { told: state, wasToldByClock: false });
    }
    this.call(observer, news);
  }

  private call(observer: Native, entries: Entry[]): void {
    if (entries.length) this.registrations.get(observer)?.callback.call(observer, entries, observer);
  }
}

/** Gives plain fields the prototype of a class that has no public constructor. */
export function instanceOf<T extends object>({ prototype }: { prototype: T }, fields: T): T {
  return Object.setPrototypeOf(fields, prototype);
}
