// The rows and lists of the side panels.

import { el } from "./dom.js";

export function listing(title, entries) {
  const items = entries.map((entry) => el("li", {}, entry));
  return items.length > 0 && [el("h3", { class: "label" }, title), el("ul", {}, items)];
}

export const action = (command, ...children) => el("button", { class: "entry", "data-command": command }, children);
export const mark = (sign) => el("span", { class: "mark", "data-mark": sign });
