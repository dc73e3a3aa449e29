// The rows and lists of the side panels.

import { el, fill } from "./dom.js";

export function listing(title, entries) {
  const items = entries.map((entry) => el("li", {}, entry));
  return items.length > 0 && [title && el("h3", { class: "label" }, title), el("ul", {}, items)];
}

/** Fill a panel afresh, and give the focus back to the button that had it, or else to the panel. */
export function redraw(panel, ...children) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  fill(panel, children);
  if (!focused) return;
  const same = [...panel.querySelectorAll("button")].find(({ dataset }) => dataset.command === focused.dataset.command);
  (same ?? panel.closest("aside")).focus();
}

export const action = (command, ...children) => el("button", { class: "entry", "data-command": command }, children);
export const mark = (sign) => el("span", { class: "mark", "data-mark": sign });
