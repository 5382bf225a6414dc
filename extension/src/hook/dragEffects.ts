// effectAllowed and dropEffect during a synthetic drag. Chrome keeps them only on the DataTransfer of a real one.

import type { DragEffects } from "../common/channel";
import { once, wrapGetter, wrapSetter } from "./patch";

const VALUES = {
  effectAllowed: /^(none|copy|copyLink|copyMove|link|linkMove|move|all|uninitialized)$/,
  dropEffect: /^(none|copy|link|move)$/,
};

let effects: DragEffects | undefined;

const install = once(() => {
  for (const key of ["effectAllowed", "dropEffect"] as const) {
    wrapGetter(DataTransfer.prototype, key, (native) => effects?.[key] ?? native());
    wrapSetter(DataTransfer.prototype, key, (native, [value]) => {
      if (!effects) native(value);
      else if (VALUES[key].test(value)) effects[key] = value;
    });
  }
});

export function setDragEffects(now: DragEffects | undefined): void {
  install();
  effects = now ? { ...now } : undefined;
}

export function dragEffects(): DragEffects | undefined {
  return effects;
}
