// browser.each: a function run over a list, in a few scratch tabs at once.

import { describeFailure, post, request } from "./host";

/** Chrome makes six connections to a host. */
const DEFAULT_TABS = 6;
const MOST_TABS = 8;
/** After these a tab is of no more use. */
const FATAL_CODES = new Set(["TAB_GONE", "TAB_CLAIMED", "DIALOG_OPEN", "TIMEOUT"]);

type Work = (item: unknown, tab: object, index: number) => unknown;

export async function each(
  tabOf: (handle: string) => object,
  list: Iterable<unknown>,
  work: Work,
  { tabs = DEFAULT_TABS }: { tabs?: number } = {},
): Promise<unknown[]> {
  if (typeof list !== "object" || typeof work !== "function" || !(tabs >= 1)) {
    throw new TypeError("browser.each takes a list, a function of an item and a tab, and optionally { tabs: 1 to 8 }");
  }
  const items = [...list];
  const results = new Array<unknown>(items.length);
  const queue = items.entries();
  post({ items: items.length });

  const workInOneTab = async () => {
    let handle: string | undefined;
    const close = async () => {
      if (handle) await request({ closeTab: handle });
      handle = undefined;
    };
    for (let next = queue.next(); !next.done; next = queue.next()) {
      const [index, item] = next.value;
      try {
        handle ??= (await request({ openTab: true })) as string;
        results[index] = await work(item, tabOf(handle), index);
        post({ itemDone: { index } });
      } catch (thrown) {
        const error = describeFailure(thrown);
        results[index] = { error };
        post({ itemDone: { index, error } });
        if (FATAL_CODES.has(error.code)) await close();
      }
    }
    await close();
  };
  await Promise.all(Array.from({ length: Math.min(tabs, MOST_TABS, items.length) }, workInOneTab));
  return results;
}
