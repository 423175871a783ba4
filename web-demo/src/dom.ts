// Everything on the page is built from nodes, never from markup, so a player's name is only ever text.

import type { Id } from "hitreg";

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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function amount(value: number | undefined, unit = ""): string {
  return value === undefined
    ? ""
    : `${Number(value.toFixed(unit === "ms" ? 0 : 2))}${unit === "degrees" ? "°" : ` ${unit}`}`.trim();
}

/** A bare number would run into the words around it. */
export function nameOf(id: Id): string {
  return typeof id === "number" ? `player ${id}` : id;
}

/** A code such as "originTooFar", as words. */
export function inWords(code: string): string {
  return code.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
