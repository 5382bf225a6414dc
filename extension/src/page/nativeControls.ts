// What keys and the pointer do to selects, radio groups, sliders and numbers. Chrome does it only for real input.

import type { Keystroke, Point } from "../wire.gen";
import { announceValue } from "./changeEvents";
import { boxOf, matches, squash, styleOf } from "./dom";
import { moveFocus, radioGroup } from "./focus";

const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
/** How many options a key moves through in a closed select. */
const OPTION_STEPS: Record<string, number> = { ...ARROWS, PageUp: -3, PageDown: 3, Home: -Infinity, End: Infinity };
/** Characters that follow each other within this time spell the start of one option. */
const TYPEAHEAD_MS = 1000;
const THUMB_PX = 16;

let typeahead = { select: undefined as Element | undefined, text: "", at: 0 };

/** Answers whether the key was one that the element acts on. */
export async function stepWithKey(element: Element, { key, text }: Keystroke): Promise<boolean> {
  if (element instanceof HTMLSelectElement) {
    const next = text ? optionTypedTo(element, text) : optionSteppedTo(element, OPTION_STEPS[key]);
    if (next && !next.selected) {
      element.selectedIndex = next.index;
      await announceValue(element);
    }
    return !!next;
  }
  if (text || !(element instanceof HTMLInputElement) || element.readOnly) return false;
  const by = ARROWS[key];
  if (element.type === "radio" && by) {
    const group = radioGroup(element);
    const next = group.at((group.indexOf(element) + by) % group.length);
    moveFocus(next);
    next?.click();
    return true;
  }
  const before = element.value;
  const hasStepped = element.type === "range" ? stepSlider(element, key) : stepNumber(element, key);
  if (element.value !== before) await announceValue(element);
  return hasStepped;
}

function optionSteppedTo(select: HTMLSelectElement, by: number | undefined): HTMLOptionElement | undefined {
  if (!by) return undefined;
  const options = [...select.options];
  const onward = by > 0 ? options.slice(select.selectedIndex + 1) : options.slice(0, select.selectedIndex).reverse();
  // Disabled options count towards the distance, but are not stopped at.
  const reached = onward.slice(Math.abs(by) - 1).find(canBeChosen);
  return reached ?? onward.findLast(canBeChosen) ?? select.selectedOptions[0];
}

/** One letter, also when repeated, goes to the next option that begins with it. */
function optionTypedTo(select: HTMLSelectElement, character: string): HTMLOptionElement | undefined {
  const continues = typeahead.select === select && performance.now() - typeahead.at < TYPEAHEAD_MS;
  typeahead = { select, text: (continues ? typeahead.text : "") + character.toLowerCase(), at: performance.now() };
  const isCycling = new Set(typeahead.text).size === 1;
  const prefix = isCycling ? character.toLowerCase() : typeahead.text;
  const from = Math.max(0, select.selectedIndex + (isCycling ? 1 : 0));
  const options = [...select.options];
  return [...options.slice(from), ...options.slice(0, from)].find(
    (option) => canBeChosen(option) && squash(option.label).toLowerCase().startsWith(prefix),
  );
}

function canBeChosen(option: HTMLOptionElement): boolean {
  return !matches(option, ":disabled") && styleOf(option).display !== "none";
}

function stepNumber(input: HTMLInputElement, key: string): boolean {
  if (input.type !== "number" || (key !== "ArrowUp" && key !== "ArrowDown")) return false;
  const by = key === "ArrowUp" ? 1 : -1;
  if (input.step === "any") input.valueAsNumber = (input.valueAsNumber || 0) + by;
  else input.stepUp(by);
  return true;
}

function stepSlider(slider: HTMLInputElement, key: string): boolean {
  const { min, span } = rangeOf(slider);
  const step = slider.step === "any" ? span / 100 : Number(slider.step) || 1;
  const page = Math.max(span / 10, step);
  const right = styleOf(slider).direction === "rtl" ? -step : step;
  const distances: Record<string, number> = {
    ArrowUp: step,
    ArrowDown: -step,
    ArrowRight: right,
    ArrowLeft: -right,
    PageUp: page,
    PageDown: -page,
    Home: min - slider.valueAsNumber,
    End: span,
  };
  const distance = distances[key];
  if (distance !== undefined) slider.valueAsNumber += distance;
  return distance !== undefined;
}

function rangeOf({ min, max }: HTMLInputElement): { min: number; span: number } {
  return { min: Number(min), span: Number(max || 100) - Number(min) };
}

export function isSlider(element: Element): element is HTMLInputElement {
  return matches(element, "input[type=range]:enabled");
}

/** A press on a slider, which takes its thumb to the pointer. */
export class Slide {
  private readonly before: string;

  private constructor(private readonly slider: HTMLInputElement) {
    this.before = slider.value;
  }

  static async begin(slider: HTMLInputElement, point: Point): Promise<Slide> {
    const slide = new Slide(slider);
    const { min, span } = rangeOf(slider);
    const { share, trackPx } = slide.measure(point);
    const thumbStart = Math.round(((slider.valueAsNumber - min) / span) * trackPx);
    const isOnThumb = Math.abs(share * trackPx + 0.5 - thumbStart) < THUMB_PX / 2;
    if (!isOnThumb) await slide.moveTo(point);
    return slide;
  }

  async moveTo(point: Point): Promise<void> {
    const { slider } = this;
    const [{ min, span }, before] = [rangeOf(slider), slider.value];
    slider.valueAsNumber = min + span * this.measure(point).share;
    if (slider.value !== before) await announceValue(slider, ["input"]);
  }

  async end(): Promise<void> {
    if (this.slider.value !== this.before) await announceValue(this.slider, ["change"]);
  }

  private measure({ x, y }: Point): { share: number; trackPx: number } {
    const box = boxOf(this.slider);
    const { writingMode, direction } = styleOf(this.slider);
    const [along, length] = writingMode.startsWith("horizontal") ? [x - box.x, box.width] : [y - box.y, box.height];
    const trackPx = Math.max(1, length - THUMB_PX);
    const share = (along - THUMB_PX / 2) / trackPx;
    return { share: direction === "rtl" ? 1 - share : share, trackPx };
  }
}
