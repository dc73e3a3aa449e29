// Which conflicts are on the table, above the editor.

import { card, isIn, pairsOf, redraw } from "./card.js";
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import { on } from "./socket.js";

const LINGER = 40_000; // once it is over
const MOST_WATCHED = 2; // of other people's
const table = byId("conflicts");

const shown = new Map();
const putAway = new Set();
let me = "";
let room = null;

export function setName(name) {
  me = name;
}

export function clear() {
  for (const id of shown.keys()) remove(id);
  putAway.clear();
}

function remove(id) {
  clearTimeout(shown.get(id)?.timer);
  shown.get(id)?.element.remove();
  shown.delete(id);
}

function dismiss(id) {
  putAway.add(id);
  remove(id);
  editor.focus();
}

const isOpen = ({ state }) => state === "waiting" || state === "revealing";
const isMine = (record) => record.waiting_for.includes(me) || pairsOf(record).some((pair) => isIn(pair, me));
const watched = () => [...shown.values()].map(({ record }) => record).filter((record) => !isMine(record));

on("Throwdown.Conflict", (record) => {
  if (record.answers.length) putAway.delete(record.id);
  if (putAway.has(record.id)) return;
  const before = shown.get(record.id);
  const drawn = card(record, before?.record, me, () => dismiss(record.id));
  const element = before?.element ?? drawn;
  const focused = document.activeElement;
  if (before) redraw(element, drawn);
  else {
    for (const other of shown.values()) if (!isOpen(other.record)) remove(other.record.id);
    table[isMine(record) ? "prepend" : "append"](element);
  }
  clearTimeout(before?.timer);
  shown.set(record.id, { record, element, timer: isOpen(record) ? null : setTimeout(remove, LINGER, record.id) });
  for (const { id } of watched().slice(0, -MOST_WATCHED)) remove(id);
  if (!focused.isConnected) editor.focus();
});

on("Room.Info", ({ num }) => {
  if (num !== room) for (const { id } of watched()) remove(id);
  room = num;
});
