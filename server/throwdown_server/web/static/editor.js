// The editor: many lines, a history, and a draft that outlasts the page.

import { byId } from "./dom.js";
import { thisBrowser, thisTab } from "./storage.js";

const MOST_REMEMBERED = 100;
const MAY_HOLD_PASSWORD =
  /^\s*(\+?scene\/in[\s#\d=]*)?[@+]?((co|con|conn|conne|connec|connect|cr|cre|crea|creat|create)\s|\w*pass?w|alts?\/d)/i;
const SPEECH = /^(say |pose |ooc |[":'])/i;

const editor = byId("editor");
const touch = matchMedia("(pointer: coarse)");
let writer = null;
let history = [];
let place = 0; // in the history; its length is the draft
let draft = "";
let prefix = "";

/** `send(line)` returns whether the line went. If it did not, it stays here. */
export function start(send) {
  byId("composer").addEventListener("submit", (event) => {
    event.preventDefault();
    const line = editor.value.trim();
    if (line && send(line)) {
      const next = isRecalling() ? draft : prefix;
      draft = "";
      remember(line);
      write(next);
    }
    editor.focus();
  });
}

export function open(name) {
  if (name === writer) return;
  [writer, draft] = [name, ""];
  history = thisTab.get("history") ?? [];
  write(thisBrowser.get(`draft ${name}`) ?? "");
  focus();
}

export function setName(name) {
  if (!writer || name === writer) return;
  thisBrowser.set(`draft ${writer}`, null);
  writer = name;
  write(editor.value);
}

export function close() {
  writer = null;
  thisTab.set("history", null);
}

/** On a phone, focus would bring up the keyboard over the text. */
export function focus() {
  if (!touch.matches) editor.focus();
}

/** Start each line with this, unless the player has begun to write. */
export function setPrefix(next) {
  if (writer && (editor.value === prefix || !editor.value)) write(next);
  prefix = next;
}

/** Put a command in for the player to finish. What they were writing goes into the history. */
export function suggest(start) {
  remember(editor.value);
  write(start);
  editor.focus();
}

const isRecalling = () => place < history.length;

function remember(line) {
  if (!line || line === prefix || line === history.at(-1) || MAY_HOLD_PASSWORD.test(line)) return;
  history = [...history, line].slice(-MOST_REMEMBERED);
  thisTab.set("history", history);
}

function write(text) {
  show(text);
  edited();
}

function show(text) {
  editor.value = text;
  fit();
}

function edited() {
  if (isRecalling()) remember(draft);
  [draft, place] = [editor.value, history.length];
  if (writer) thisBrowser.set(`draft ${writer}`, draft === prefix || MAY_HOLD_PASSWORD.test(draft) ? "" : draft);
}

function fit() {
  editor.style.height = "auto";
  editor.style.height = `${editor.scrollHeight}px`;
}

function recall(step) {
  const atEnd = editor.selectionStart === editor.value.length;
  const atEdge = step < 0 ? editor.selectionEnd === 0 || (atEnd && isRecalling()) : atEnd;
  const oneRow = editor.scrollHeight < 2 * parseFloat(getComputedStyle(editor).lineHeight);
  const next = place + step;
  if (!(atEdge || oneRow) || next < 0 || next > history.length) return false;
  place = next;
  show(history[place] ?? draft);
  return true;
}

editor.addEventListener("input", () => {
  edited();
  fit();
});

editor.addEventListener("keydown", (event) => {
  if (event.isComposing || event.shiftKey || event.altKey) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  // A phone has no Shift+Enter, so there Enter makes a new line and the button sends.
  const sends = event.key === "Enter" && (!touch.matches || event.ctrlKey || event.metaKey);
  if (sends) byId("composer").requestSubmit();
  if (sends || (step && recall(step))) event.preventDefault();
});

for (const button of document.querySelectorAll("[data-verb]")) {
  button.addEventListener("click", () => {
    write(`${button.dataset.verb} ${editor.value === prefix ? "" : editor.value.replace(SPEECH, "")}`);
    editor.focus();
  });
}
