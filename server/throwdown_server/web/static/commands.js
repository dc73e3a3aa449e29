// The command line, and its history.

import { byId } from "./dom.js";
import { fit, sendsOnEnter } from "./textarea.js";
import { mayBeSecret } from "./secrets.js";
import { logOut } from "./session.js";
import * as link from "./socket.js";
import { thisTab } from "./storage.js";
import * as tabs from "./tabs.js";

const MOST_REMEMBERED = 100;
const LEAVING = /^(logout|quit)$/i;
const NAMES_ITS_SCENE = /^\+?scene\/(in|emit)\b/i;

const field = byId("command");
const problem = byId("command-problem");
let history = [];
let place = 0; // in the history; its length is the draft
let draft = "";

export function open() {
  history = thisTab.get("history") ?? [];
  write(thisTab.get("command") ?? "");
}

export function close() {
  history = [];
  thisTab.set("history", null);
  write("");
}

export function showPlace() {
  const { kind, name } = tabs.current;
  field.placeholder = kind === "scene" ? `Command, in ${name}` : "Command: look, page Bo=hi, help…";
}

/** Under a scene that is played from afar, a command is given in that scene. */
function placed(line) {
  const { kind, number, listed } = tabs.current;
  return kind === "scene" && listed && !NAMES_ITS_SCENE.test(line) ? `+scene/in ${number}=${line}` : line;
}

export function run(line, note = {}) {
  tabs.current.pane.toLatest();
  link.send(line, { from: tabs.current.address, ...note });
}

export const runInPlace = (line) => run(placed(line));

export function type(line) {
  remember(line);
  if (LEAVING.test(line)) logOut();
  else run(placed(line), { typed: true });
}

/** Put a command in for the player to finish. What they were typing goes into the history. */
export function suggest(start) {
  remember(field.value);
  write(start);
  field.focus();
}

const isRecalling = () => place < history.length;

function remember(line) {
  if (!line || line === history.at(-1) || mayBeSecret(line)) return;
  const recalling = isRecalling();
  history = [...history, line].slice(-MOST_REMEMBERED);
  if (!recalling) place = history.length;
  thisTab.set("history", history);
}

function write(text) {
  [field.value, draft, place] = [text, text, history.length];
  thisTab.set("command", mayBeSecret(text) ? "" : text);
  problem.textContent = "";
  fit(field);
}

function recall(step) {
  const atEnd = field.selectionStart === field.value.length;
  const atEdge = step < 0 ? field.selectionEnd === 0 || (atEnd && isRecalling()) : atEnd;
  const next = place + step;
  if (!(atEdge || !field.value.includes("\n")) || next < 0 || next > history.length) return false;
  place = next;
  field.value = history[place] ?? draft;
  fit(field);
  return true;
}

function giveBack({ text }, why) {
  remember(field.value);
  write(text);
  problem.textContent = why;
}

link.on("receipt", (entry, why) => why && entry.note?.typed && giveBack(entry, why));
link.on("abandoned", (entry) => {
  if (entry.note?.typed) giveBack(entry, entry.number ? "The link was lost, and this may or may not have run." : "This was not sent.");
});

sendsOnEnter(field, { onTouch: true });
field.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [line, next] = [field.value.trim(), isRecalling() ? draft : ""];
  if (!line) return;
  remember(line);
  write(next);
  type(line);
});
field.addEventListener("input", () => {
  if (isRecalling()) remember(draft);
  write(field.value);
});
field.addEventListener("keydown", (event) => {
  const step = !(event.isComposing || event.shiftKey || event.altKey) && { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step && recall(step)) event.preventDefault();
});
