// Players' names, over their heads.

import type { Figure, Id } from "hitreg";
import type { Camera } from "three";
import { byId, element, setText } from "../dom.js";
import { point } from "./stage.js";

const MOST = 40;

export function showLabels(players: Figure[], camera: Camera, stud: number, withheld: Id[]): void {
  const layer = byId("labels");
  const places = players.flatMap(({ id, hitboxes }) => {
    const top = hitboxes.map(({ position }) => point(position)).reduce((a, b) => (b.y > a.y ? b : a));
    const { x, y, z } = top.setY(top.y + stud).project(camera);
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1 ? [{ id, x, y }] : [];
  });
  const [shown, { clientWidth, clientHeight }] = [places.slice(0, MOST), byId("stage")];
  while (layer.children.length > shown.length) layer.lastChild?.remove();
  for (const [at, { id, x, y }] of shown.entries()) {
    const label = (layer.children[at] ?? layer.appendChild(element("span"))) as HTMLElement;
    setText(label, withheld.includes(id) ? `${id} (withheld)` : String(id));
    label.style.translate = `calc(${((1 + x) * clientWidth) / 2}px - 50%) calc(${((1 - y) * clientHeight) / 2}px - 100%)`;
  }
}
