// Elements are built, never parsed, so that what a page or an agent wrote stays text.

export type Child = Node | string | false | undefined;

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function h(tagAndClass: string, ...children: Child[]): HTMLElement {
  const [tag = "div", ...classes] = tagAndClass.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter((child): child is Node | string => !!child));
  return element;
}

/** about completes the label for those who cannot see which row the button is in, and finds it again after a redraw. */
export function button(label: string, about: string, press: () => void, kind = ""): HTMLElement {
  return Object.assign(h(kind ? `button.${kind}` : "button", label), {
    type: "button",
    ariaLabel: `${label}: ${about}`,
    onclick: press,
  });
}

/** Replaces a part's content if it differs, and leaves the keyboard where it was. */
export function fill(id: string, children: Child[]): void {
  const [part, fresh] = [byId(id), h("div", ...children)];
  if (part.innerHTML === fresh.innerHTML) return;
  const hadFocus = part.contains(document.activeElement);
  const label = document.activeElement?.ariaLabel;
  part.replaceChildren(...fresh.childNodes);
  if (!hadFocus) return;
  // Never another of the part's controls: a second Enter would answer a question that the person has not read.
  const controls = [...part.querySelectorAll<HTMLElement>("button, select")];
  const same = controls.find((other) => other.ariaLabel === label);
  if (!same) part.tabIndex = -1;
  (same ?? part).focus();
}
