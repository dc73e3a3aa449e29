// Hands, dice and health bars. Each is only a picture, so put its meaning in words beside it.

import { byId, el } from "./dom.js";

export function hand(fingers = 0) {
  const drawn = byId("hand").content.firstElementChild.cloneNode(true);
  drawn.dataset.fingers = fingers;
  return drawn;
}

export const die = (face) => el("span", { class: "die", "data-face": face });

/** What health is counted in. The player's own sheet says, where it is not HP. */
export const unit = { health: "HP" };

export const healthBar = () => el("div", { class: "health" }, el("div"));

export function setHealth(bar, hp, full) {
  const left = hp / Math.max(full, 1);
  bar.className = `health ${left < 0.5 ? "dire" : left < 0.75 ? "hurt" : ""}`;
  bar.getBoundingClientRect(); // settles the old width, for the new one to slide from
  bar.style.setProperty("--left", `${left * 100}%`);
}
