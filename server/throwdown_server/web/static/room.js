// Where you are, the ways out, and who is with you.

import { byId, el } from "./dom.js";
import { action, listing, mark, redraw } from "./entries.js";
import { on } from "./socket.js";

let room = { name: "", ways: [] };
let company = new Set();
let me = "";

export function setName(name) {
  me = name;
}

export const hasExit = (name) => room.ways.includes(name);

function draw() {
  const people = [...company].map((name) => action(`look ${name}`, mark([...name][0]), name));
  redraw(
    byId("room"),
    room.name && el("h2", {}, el("button", { "data-command": "look" }, room.name)),
    listing("Exits", room.ways.map((way) => action(`go ${way}`, mark("→"), way))),
    listing("Here", people.length ? people : [el("p", {}, "Nobody else.")]),
  );
}

/** Make a button of the name that a line starts with, if it is someone here. */
export function linkName(line) {
  const text = line.firstChild;
  if (!(text instanceof Text)) return;
  const starts = (name) => name && text.data.startsWith(name) && !/[\p{L}\p{N}]/u.test(text.data[name.length] ?? "");
  const [name] = [me, ...company].filter(starts).sort((a, b) => b.length - a.length);
  if (!name) return;
  text.deleteData(0, name.length);
  // The panel has the same button, so the keyboard need not stop at every line.
  line.prepend(el("button", { class: "name", "data-command": `look ${name}`, tabindex: -1 }, name));
}

const updates = {
  "Room.Info": (info) => (room = info),
  "Room.Players": (players) => (company = new Set(players.map(({ name }) => name))),
  "Room.AddPlayer": ({ name }) => company.add(name),
  "Room.RemovePlayer": (name) => company.delete(name),
};
for (const [name, update] of Object.entries(updates)) {
  on(name, (payload) => {
    update(payload);
    draw();
  });
}
