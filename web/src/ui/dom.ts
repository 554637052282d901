// The only way that the page makes elements. A string is always text, never markup.

export type Child = Node | string | false | undefined | readonly Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function flat(child: Child): (Node | string)[] {
  if (typeof child === "string" || child instanceof Node) return [child];
  return child ? child.flatMap(flat) : [];
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...flat(children));
}

/** A function among the attributes listens for the event of that name. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

let ids = 0;

export function newId(): string {
  return `id-${++ids}`;
}

/** Tells a screen reader. */
export function announce(text: string): void {
  document.getElementById("announcer")?.replaceChildren(text);
}
