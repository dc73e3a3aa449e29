// Shows each line, reads it out to a screen reader, and keeps the latest across a reload.

import { byId, el, lineOf } from "./dom.js";
import { linkName } from "./room.js";
import { thisTab } from "./storage.js";
import * as tabs from "./tabs.js";

const MOST_KEPT = 300;
const MOST_ANNOUNCED = 30;
// Not the game's notices, which may show a new password.
const KEPT_KINDS = new Set(["pose", "action", "presence", "ooc", "whisper", "page", "channel", "rules"]);

let reader = null;
let kept = [];

export function show(message) {
  const line = add(message);
  const announcer = byId("announcer");
  announcer.append(el("p", {}, message.html.includes("<") ? spoken(line) : line.textContent));
  if (announcer.childElementCount > MOST_ANNOUNCED) announcer.firstElementChild.remove();
  return line;
}

function add(message, options) {
  const line = lineOf(message);
  if (KEPT_KINDS.has(message.kind)) {
    linkName(line);
    if (kept.push(message) > MOST_KEPT) kept.shift();
  }
  tabs.file(message, line, options);
  return line;
}

/** Tables read as sentences, as they do in a terminal's screen-reader mode. */
function spoken(line) {
  const copy = line.cloneNode(true);
  for (const heading of copy.querySelectorAll("h2")) heading.append(". ");
  for (const table of copy.querySelectorAll("table")) table.replaceWith([...table.tBodies[0].rows].map(sentence).join(""));
  return copy.textContent;
}

function sentence(row) {
  const headers = row.closest("table").tHead?.rows[0].cells ?? [];
  const named = (cell) => [headers[cell.cellIndex]?.textContent, cell.textContent].filter(Boolean).join(": ");
  const filled = [...row.cells].filter((cell) => cell.textContent);
  return `${filled.map(named).join(", ").replace(/\.$/, "")}. `;
}

/** After a reload, bring back what this tab had of the character's transcript. */
export function open(name) {
  const saved = reader ? null : thisTab.get("transcript");
  reader = name;
  if (saved?.reader === name) for (const message of saved.kept) add(message, { read: true });
}

export function setName(name) {
  reader &&= name;
}

export function close() {
  [reader, kept] = [null, []];
  thisTab.set("transcript", null);
  byId("announcer").replaceChildren();
  tabs.reset();
}

const save = () => reader && thisTab.set("transcript", { reader, kept });
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
