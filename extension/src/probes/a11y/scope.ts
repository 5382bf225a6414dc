import { DEV_OVERLAYS } from "../../common/devOverlays";
import { Fault, frameOf, isVisible, lineage, selectDeep } from "../../page/kit";
import type { AuditScope, ChildFrame } from "../../wire.gen";

export interface Scope {
  include: Element[];
  exclude: Element[];
}

/** An audit of less than was asked for would look clean, so every selector to include must match. */
export function resolve(
  { include = [], exclude = [] }: AuditScope,
  names = { include: "includeSelectors", exclude: "excludeSelectors" },
): Scope {
  const included = include.flatMap((selector) => {
    const matching = select(names.include, selector);
    if (matching.length) return matching;
    throw new Fault(
      "NOT_FOUND",
      `nothing matches ${JSON.stringify(selector)} in ${names.include}, so nothing was checked.`,
    );
  });
  return {
    include: include.length ? included : [document.documentElement],
    exclude: [...exclude, DEV_OVERLAYS].flatMap((selector) => select(names.exclude, selector)),
  };
}

/** The nearest ancestor that the scope names decides, as in axe-core. */
export function isWithin({ include, exclude }: Scope, element: Element): boolean {
  const nearest = lineage(element).find((at) => exclude.includes(at) || include.includes(at));
  return !!nearest && !exclude.includes(nearest);
}

/** resolve, for the audits whose arguments are target and exclude. */
export function resolvePart(asked: AuditScope): Scope {
  return resolve(asked, { include: "target", exclude: "exclude" });
}

export function framesIn(scope: Scope): number {
  return selectDeep("iframe, frame").filter((frame) => isVisible(frame) && isWithin(scope, frame)).length;
}

export function childFrame(iframe: Element): ChildFrame {
  return { frame: frameOf(iframe) ?? 0, url: (iframe as HTMLIFrameElement).src };
}

function select(argument: string, selector: string): Element[] {
  try {
    return selectDeep(selector);
  } catch {
    throw new Fault("BAD_ARGS", `${JSON.stringify(selector)} in ${argument} is not a valid CSS selector.`);
  }
}
