// Everything on the page is built from nodes, never from markup, so a player's name is only ever text.

const DRAW_EVERY_MS = 80;
let drawnMs = 0;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Shows what went wrong, until it is dismissed or replaced. An empty text hides it. */
export function notify(text: string): void {
  const notice = byId("notice");
  (notice.firstElementChild as HTMLElement).textContent = text;
  (notice.lastElementChild as HTMLElement).onclick = () => notify("");
  notice.hidden = text === "";
}

/** Shows how far some work has got, and lets the page draw that if it has not for a while. No text hides it. */
export async function progress(text: string, share?: number): Promise<void> {
  const box = byId("progress");
  const isDue = box.hidden || share === undefined || performance.now() > drawnMs + DRAW_EVERY_MS;
  box.hidden = text === "";
  if (box.hidden || !isDue) return;
  setText(box.firstElementChild as HTMLElement, text);
  if (share === undefined) box.lastElementChild?.removeAttribute("value");
  else box.lastElementChild?.setAttribute("value", `${share}`);
  // A hidden tab has no frames.
  await new Promise((resolve) => (document.hidden ? resolve(0) : requestAnimationFrame(() => setTimeout(resolve))));
  drawnMs = performance.now();
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

export function buttonRow(properties: Partial<HTMLButtonElement>, ...children: (Node | string)[]): HTMLLIElement {
  return element("li", {}, element("button", properties, ...children));
}

/** Whether a list's buttons are under the pointer or the keyboard. */
export function isInUse(list: HTMLElement): boolean {
  return list.querySelector("button") !== null && list.matches(":hover, :has(:focus-visible)");
}

/** Replaces a list's rows only if they read differently, and not while it is in use. */
export function setRows(list: HTMLElement, rows: HTMLElement[], isForced = false): void {
  if (isForced || (!isInUse(list) && rows.map(({ textContent }) => textContent).join("") !== list.textContent))
    list.replaceChildren(...rows);
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
