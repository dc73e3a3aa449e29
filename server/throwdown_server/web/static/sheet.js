// Your health and your sheet.

import { byId, el, fill } from "./dom.js";
import { action, listing } from "./entries.js";
import { healthBar, setHealth } from "./pieces.js";
import { on } from "./socket.js";

const bar = healthBar();
const title = (name) => el("h2", {}, el("button", { "data-command": "+sheet" }, name));
const stat = (name, value, note) =>
  el("div", { class: "entry" }, name, note && el("small", {}, note), el("span", { class: "value" }, value));

export function showGuest(name) {
  fill(byId("sheet"), el("h2", {}, name), el("p", {}, "Guests can look and chat. Log out to make a character."));
}

function gearEntry({ name, clearance, tabs_left: tabs, broken, stowed }) {
  const notes = [clearance, broken ? "broken" : `${tabs} ${tabs === 1 ? "tab" : "tabs"} left`, stowed && "stowed"];
  const entry = action(`look ${name}`, name, el("small", {}, notes.filter(Boolean).join(" · ")));
  entry.classList.add("stacked");
  return entry;
}

on("Throwdown.Sheet", (sheet) => {
  const state = [sheet.ko ? "KO" : sheet.band, sheet.penalty_dice > 0 && `−${sheet.penalty_dice}D`];
  const skills = Object.entries(sheet.skills ?? {});
  fill(
    byId("sheet"),
    title(sheet.name),
    bar,
    el("p", { class: "vitals" }, el("span", {}, state.filter(Boolean).join(", ")), `${sheet.hp}/${sheet.max_hp} HP`),
    listing("Attributes", Object.entries(sheet.attributes ?? {}).map(([name, dice]) => stat(name, dice))),
    listing("Skills", skills.map(([name, { dice, rank }]) => stat(name, dice, rank))),
    listing("Traits", (sheet.traits ?? []).map((trait) => el("div", { class: "entry" }, trait))),
    listing("Gear", sheet.gear.map(gearEntry)),
  );
  setHealth(bar, sheet.hp, sheet.max_hp);
});
