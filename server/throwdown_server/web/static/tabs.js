// Keeps the scene, pages and each channel apart, and counts what is unread.

import { byId, el, fill } from "./dom.js";
import { Pane } from "./pane.js";
import { on } from "./socket.js";

const SCENE = "Scene";
const PAGES = "Pages";
const TO_NOBODY_YET = "page ";
const TITLE = document.title;

const tabs = new Map();
let current;
let onSwitch = () => {};
let me = "";
let asked = false; // until the player types, nothing that comes is an answer

function tab(key, name = key) {
  if (!tabs.has(key)) {
    const made = { name, pane: new Pane(name, showLatestButton), button: el("button"), unread: 0, prefix: "" };
    made.button.addEventListener("click", () => select(made));
    tabs.set(key, made);
    byId("tabs").append(made.button);
    byId("panes").append(made.pane.element);
    setUnread(made, 0);
  }
  return tabs.get(key);
}

const channelTab = (name) => Object.assign(tab(`#${name}`, name), { prefix: `@chat ${name}=` });

function remove(key) {
  tabs.get(key).pane.element.remove();
  tabs.get(key).button.remove();
  tabs.delete(key);
}

function select(chosen) {
  current = chosen;
  for (const each of tabs.values()) {
    each.pane.element.hidden = each !== chosen;
    each.button.ariaCurrent = each === chosen;
  }
  setUnread(chosen, 0);
  chosen.button.scrollIntoView({ block: "nearest" });
  showLatestButton();
  onSwitch(chosen.prefix);
}

function setUnread(changed, count) {
  changed.unread = count;
  const badge = el("span", { class: "unread" }, count, el("span", { class: "unseen" }, " unread"));
  fill(changed.button, changed.name, count > 0 && badge);
  const total = [...tabs.values()].reduce((sum, each) => sum + each.unread, 0);
  document.title = total ? `(${total}) ${TITLE}` : TITLE;
}

function showLatestButton() {
  byId("latest").hidden = current.pane.following;
}

function homeOf({ kind, payload }) {
  if (kind === "channel" && payload) return channelTab(payload.channel);
  return tab(kind === "page" ? PAGES : SCENE);
}

/** Someone else's page never readdresses an open editor, where the player may be about to type. */
function addressReply({ from, to }) {
  const pages = tab(PAGES);
  const others = [from, ...to].filter((name) => name !== me);
  const readdress = pages === current && (from === me || pages.prefix === TO_NOBODY_YET);
  pages.prefix = `page ${(others.length ? others : [me]).map((name) => `"${name}"`).join(" ")}=`;
  if (readdress) onSwitch(pages.prefix);
}

/** Whether it follows from what the player typed. A page or a channel line with no data is a recall. */
function isAnswer({ kind, payload }) {
  if (kind === "page" || kind === "channel") return asked && (!payload || (payload.from ?? payload.talker) === me);
  return kind === "notice" || kind === "refusal";
}

export function file(message, line, { read = false } = {}) {
  const home = homeOf(message);
  home.pane.add(line);
  if (message.package === "Throwdown.Page") addressReply(message.payload);
  if (isAnswer(message) && home !== current) current.pane.add(line.cloneNode(true));
  else if (!read && (home !== current || document.hidden)) setUnread(home, home.unread + 1);
}

export function reset() {
  for (const key of tabs.keys()) remove(key);
  select(tab(SCENE));
  tab(PAGES).prefix = TO_NOBODY_YET;
}

export function setName(name) {
  [me, asked] = [name, false];
}

export function awaitAnswer() {
  asked = true;
  current.pane.toLatest();
}

/** `handler` gets the start of a command that would speak in the newly chosen tab. */
export function whenSwitched(handler) {
  onSwitch = handler;
}

on("Comm.Channel.List", (channels) => {
  const wanted = [tab(SCENE), tab(PAGES), current, ...channels.map(({ name }) => channelTab(name))];
  for (const [key, each] of tabs) if (!wanted.includes(each) && each.pane.isEmpty()) remove(key);
});
byId("latest").addEventListener("click", () => current.pane.toLatest());
document.addEventListener("visibilitychange", () => document.hidden || setUnread(current, 0));
document.addEventListener("keydown", (event) => {
  const numbered = event.altKey && !event.ctrlKey && /^[1-9]$/.test(event.key);
  const chosen = numbered && [...tabs.values()][event.key - 1];
  const pages = event.target.id === "editor" && { PageUp: -1, PageDown: 1 }[event.key];
  if (chosen) select(chosen);
  if (pages) current.pane.element.scrollBy(0, pages * current.pane.element.clientHeight * 0.85);
  if (chosen || pages) event.preventDefault();
});
reset();
