// Which declaration gave a property its value. https://drafts.csswg.org/css-cascade-5/#cascade-sort

import Specificity from "@bramus/specificity";
import { lineage, matches, refOf, tagOf } from "../../page/kit";
import type { CodePlace, Source, Style } from "../../wire.gen";

const INHERITED =
  /^(--|color$|color-scheme|font|line-height|letter-spacing|word-|text-(align|indent|transform|shadow|wrap)|white-space|overflow-wrap|visibility|cursor|direction|list-style|pointer-events|fill|stroke|caret-color|accent-color)/;
const UNLAYERED = Number.MAX_SAFE_INTEGER;

interface Place {
  sheet: string;
  selector: string;
  within: string[];
  layer: number;
  /** The path of the layer's name. */
  layerName: string;
}

interface Block extends Place {
  style: CSSStyleDeclaration;
}

export class Cascade {
  unreadable = 0;
  private readonly blocks = new Map<Node, Block[]>();
  private readonly layers: string[] = [];

  trace(element: Element, property: string): Style {
    const value = getComputedStyle(element).getPropertyValue(property);
    const sources = longhandsOf(property).flatMap((longhand) => this.sourceOf(element, longhand, property) ?? []);
    return {
      property,
      value,
      sources: [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()],
    };
  }

  private sourceOf(element: Element, longhand: string, asked: string): Source | undefined {
    const computed = (of: Element) => getComputedStyle(of).getPropertyValue(longhand);
    for (const holder of INHERITED.test(longhand) ? lineage(element) : [element]) {
      if (computed(holder) !== computed(element)) break; // The browser's own stylesheet came between.
      const winner = this.winner(holder, longhand);
      if (!winner) continue;
      const { style, selector, within, sheet } = winner.block;
      const declaration = declarationOf(style, winner.name, asked);
      const place = placeOf(style, declaration);
      return { declaration, selector, within, sheet, place, from: holder === element ? undefined : tagOf(holder) };
    }
    return undefined;
  }

  private winner(element: Element, longhand: string): { block: Block; name: string } | undefined {
    const names = [longhand, logicalOf(longhand, getComputedStyle(element).direction === "rtl")];
    const inline = {
      style: (element as HTMLElement).style,
      selector: "",
      within: [],
      sheet: "",
      layer: UNLAYERED,
      layerName: "",
    };
    let best: { block: Block; name: string; rank: number[] } | undefined;
    for (const block of [...this.blocksOf(element.getRootNode() as Document | ShadowRoot), inline]) {
      const name = [...(block.style ?? [])].findLast((declared) => names.includes(declared));
      const specificity = name && (block === inline ? [] : specificityOf(element, block.selector));
      if (!name || !specificity) continue;
      const isImportant = !!block.style.getPropertyPriority(name);
      const rank = [
        Number(isImportant),
        Number(block === inline),
        isImportant ? -block.layer : block.layer,
        ...specificity,
      ];
      if (!best || compare(rank, best.rank) >= 0) best = { block, name, rank };
    }
    return best;
  }

  private blocksOf(root: Document | ShadowRoot): Block[] {
    const known =
      this.blocks.get(root) ??
      [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) =>
        this.inSheet(sheet, { sheet: "", selector: "", within: [], layer: UNLAYERED, layerName: "" }),
      );
    this.blocks.set(root, known);
    return known;
  }

  private inSheet(sheet: CSSStyleSheet | null, place: Place): Block[] {
    if (!sheet || sheet.disabled || !matchMedia(sheet.media.mediaText).matches) return [];
    try {
      return this.inRules(sheet.cssRules, { ...place, sheet: nameOf(sheet) });
    } catch {
      this.unreadable++;
      return [];
    }
  }

  private inRules(rules: CSSRuleList, place: Place): Block[] {
    return [...rules].flatMap((rule): Block[] => {
      if (rule instanceof CSSStyleRule) {
        const selector = place.selector
          ? rule.selectorText.replaceAll("&", `:is(${place.selector})`)
          : rule.selectorText;
        return [{ ...place, selector, style: rule.style }, ...this.inRules(rule.cssRules, { ...place, selector })];
      }
      if (rule instanceof CSSNestedDeclarations) return [{ ...place, style: rule.style }];
      if (rule instanceof CSSImportRule) {
        const applies = matchMedia(rule.media.mediaText).matches;
        return applies
          ? this.inSheet(rule.styleSheet, rule.layerName === null ? place : this.inLayer(place, rule.layerName))
          : [];
      }
      if (rule instanceof CSSLayerStatementRule) for (const name of rule.nameList) this.inLayer(place, name);
      if (rule instanceof CSSLayerBlockRule) return this.inRules(rule.cssRules, this.inLayer(place, rule.name));
      if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
      if (rule instanceof CSSSupportsRule && !CSS.supports(rule.conditionText)) return [];
      // No script can tell whether a container query holds, so its rules count, and are shown with it.
      if (!(rule instanceof CSSConditionRule)) return [];
      return this.inRules(rule.cssRules, {
        ...place,
        within: [...place.within, rule.cssText.split("{", 1).join().trim()],
      });
    });
  }

  private inLayer(place: Place, name: string): Place {
    const layerName = `${place.layerName}.${name || this.layers.length}`;
    if (!this.layers.includes(layerName)) this.layers.push(layerName);
    return {
      ...place,
      layerName,
      layer: this.layers.indexOf(layerName),
      within: [...place.within, `@layer ${name}`.trim()],
    };
  }
}

/** That of the most specific selector in the list that matches. */
function specificityOf(element: Element, list: string): number[] | undefined {
  try {
    if (!matches(element, list)) return undefined;
    const matching = Specificity.calculate(list).filter((one) => matches(element, one.selectorString()));
    return matching
      .map((one) => one.toArray())
      .sort(compare)
      .at(-1);
  } catch {
    return undefined;
  }
}

function compare(a: number[], b: number[]): number {
  return a.map((value, i) => value - (b[i] ?? 0)).find((difference) => difference) ?? 0;
}

function longhandsOf(property: string): string[] {
  const { style } = document.createElement("p");
  style.setProperty(property, "inherit");
  return [...style];
}

/** The name that means the same in horizontal writing. */
function logicalOf(longhand: string, isRTL: boolean): string {
  const [left, right] = isRTL ? ["inline-end", "inline-start"] : ["inline-start", "inline-end"];
  const words: Record<string, string> = { left, right, top: "block-start", bottom: "block-end" };
  if (words[longhand]) return `inset-${words[longhand]}`;
  return longhand
    .replace(/^(margin|padding|border)-(left|right|top|bottom)/, (_, kind, side) => `${kind}-${words[side]}`)
    .replace(
      /^(min-|max-)?(width|height)$/,
      (_, bound = "", axis) => `${bound}${axis === "width" ? "inline" : "block"}-size`,
    );
}

/** As the author wrote it, as far as Chrome keeps that: the shorthand that holds the longhand, or else itself. */
function declarationOf(style: CSSStyleDeclaration, longhand: string, asked: string): string {
  const written = style.cssText.split(/;\s*/).map((declaration) => declaration.split(":", 1).join());
  const holder = written.find((name) => longhandsOf(name).includes(longhand));
  const name = [asked, holder, longhand].find((one) => one && style.getPropertyValue(one)) ?? longhand;
  return `${name}: ${style.getPropertyValue(name) || "…"}${style.getPropertyPriority(name) && " !important"}`;
}

/** What it takes to find a declaration in its sheet's text. One that a script made is in none. */
function placeOf({ parentRule }: CSSStyleDeclaration, declaration: string): CodePlace | undefined {
  let rule = parentRule;
  while (rule && !(rule instanceof CSSStyleRule)) rule = rule.parentRule;
  const sheet = rule?.parentStyleSheet;
  const owner = sheet?.ownerNode;
  if (!rule || !sheet || !(sheet.href || owner?.textContent)) return undefined;
  const selector = rule.selectorText;
  const twins = styleRulesIn(sheet.cssRules).filter((other) => other.selectorText === selector);
  const property = declaration.split(":", 1).join();
  const ref = sheet.href ? undefined : refOf(owner as Element);
  return { url: sheet.href ?? "", rule: { ref, selector, index: twins.indexOf(rule), total: twins.length, property } };
}

function styleRulesIn(rules: CSSRuleList): CSSStyleRule[] {
  return [...rules].flatMap((rule) => [
    ...(rule instanceof CSSStyleRule ? [rule] : []),
    ...("cssRules" in rule ? styleRulesIn(rule.cssRules as CSSRuleList) : []),
  ]);
}

function nameOf({ href, ownerNode }: CSSStyleSheet): string {
  if (href) return href;
  return ownerNode instanceof Element
    ? (ownerNode.getAttribute("data-vite-dev-id") ?? `<${tagOf(ownerNode)}>`)
    : "(constructed)";
}
