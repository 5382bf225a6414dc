// The value of a progress bar, a meter or a slider, and the scale that it lies on.

import { matches } from "./dom";

export interface Gauge {
  /** It is empty if the bar only shows that something goes on. */
  value: string;
  /** Absent if the value is given in words. */
  scale?: { min: number; max: number };
}

export function gaugeOf(element: Element): Gauge {
  if (element instanceof HTMLProgressElement && matches(element, ":indeterminate")) return { value: "" };
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
    return { value: String(element.value), scale: { min: "min" in element ? element.min : 0, max: element.max } };
  }
  const { ariaValueText, ariaValueNow, ariaValueMin, ariaValueMax } = element;
  const [min, max] = [Number.parseFloat(ariaValueMin ?? "0"), Number.parseFloat(ariaValueMax ?? "100")];
  const hasScale = !ariaValueText && !!ariaValueNow && !Number.isNaN(min + max);
  return { value: ariaValueText ?? ariaValueNow ?? "", scale: hasScale ? { min, max } : undefined };
}
