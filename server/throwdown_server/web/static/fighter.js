// One side's name and health, at the head of a bout.

import { el } from "./dom.js";
import { healthBar, setHealth, unit } from "./pieces.js";

export const END_CLASSES = ["first", "second"];

export function fighter(name, end, record, before) {
  if (!name && !record.test) return null;
  const waiting = name && record.state === "waiting" && (record.waiting_for.includes(name) ? "choosing…" : "ready");
  return el(
    "div",
    { class: `fighter ${END_CLASSES[end]}` },
    el("div", {}, el("h3", {}, name ?? "The server"), waiting && el("small", {}, waiting)),
    wounds(record.health?.[name], before?.health?.[name]),
  );
}

function wounds(now, earlier = now) {
  if (!now) return null;
  const bar = healthBar();
  setHealth(bar, earlier.hp, now.max_hp);
  requestAnimationFrame(() => setHealth(bar, now.hp, now.max_hp));
  return [bar, el("small", { class: now.hp < earlier.hp ? "wound" : "" }, `${now.hp}/${now.max_hp} ${unit.health} · ${now.band}`)];
}
