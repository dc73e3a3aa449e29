// Your health and your sheet, as the game's rules lay it out.

import { byId, el, fill } from "./dom.js";
import { action, listing, redraw } from "./entries.js";
import { healthBar, setHealth, unit } from "./pieces.js";
import { on } from "./socket.js";

const SHORT = 12; // characters of a value that fits beside its name

const bar = healthBar();
const title = (name) => el("h2", {}, el("button", { "data-command": "+sheet" }, name));

export function showGuest(name) {
  fill(byId("sheet"), el("h2", {}, name), el("p", {}, "Guests can look and chat. Log out to make a character."));
}

/** A table is too wide for the panel. So a row becomes entries: each cell with a command starts another. */
function entriesOf(row, headers) {
  const cells = row.map((cell, column) => ({ ...cell, header: headers[column] })).filter(({ text }) => text);
  const starts = cells.flatMap((cell, place) => (place === 0 || cell.command ? [place] : []));
  return starts.map((start, count) => entry(cells.slice(start, starts[count + 1]), cells[start].header !== headers[0]));
}

function entry([name, ...rest], nested) {
  const value = rest[0]?.text.length <= SHORT && el("span", { class: "value" }, rest.shift().text);
  const notes = rest.map(({ header, text }) => (header ? `${header}: ${text}` : text)).join(" · ");
  const parts = [name.text, value, notes && el("small", {}, notes)];
  const drawn = name.command ? action(name.command, parts) : el("div", { class: "entry" }, parts);
  drawn.classList.toggle("nested", nested);
  return drawn;
}

on("Throwdown.Sheet", (sheet) => {
  unit.health = sheet.health_unit ?? "HP";
  const health = el("p", { class: "vitals" }, el("span", {}, sheet.ko ? "KO" : sheet.wound), `${sheet.hp}/${sheet.max_hp} ${unit.health}`);
  const sections = sheet.sections.map(({ title: name, headers, rows }) => listing(name, rows.flatMap((row) => entriesOf(row, headers))));
  redraw(byId("sheet"), title(sheet.name), bar, health, sections);
  setHealth(bar, sheet.hp, sheet.max_hp);
});
