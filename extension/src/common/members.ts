// A form's fields hide its own members: with a field named "parentNode", form.parentNode is that field.
// https://html.spec.whatwg.org/multipage/forms.html#the-form-element

/** Absent where there is no DOM, as in the worker, which shares modules that import this one. */
const FORM = globalThis.HTMLFormElement?.prototype;
const FROM_THE_PROTOTYPE: ProxyHandler<EventTarget> = {
  get(form, name) {
    const member: unknown = Reflect.get(FORM, name, form);
    return typeof member === "function" ? member.bind(form) : member;
  },
};

/** Use it to read a member of what may be a form. The result is only for that: keep and pass on the node itself. */
export function own<T extends EventTarget>(node: T): T {
  // A walk calls this several times for each element, and instanceof costs several times as much.
  return Object.getPrototypeOf(node) === FORM ? new Proxy<T>(node, FROM_THE_PROTOTYPE) : node;
}
