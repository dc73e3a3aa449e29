// Keeps the scene, pages and each channel apart, and counts what is unread.

import { byId, el, fill } from "./dom.js";
import { Pane } from "./pane.js";

const SCENE = "Scene";
const PAGES = "Pages";
const TITLE = document.title;

const tabs = new Map();
let current;
let onSwitch = () => {};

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

function select(chosen) {
  current = chosen;
  for (const each of tabs.values()) {
    each.pane.element.hidden = each !== chosen;
    each.button.ariaCurrent = each === chosen;
  }
  setUnread(chosen, 0);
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

function homeOf(message, line) {
  if (message.package === "Comm.Channel.Text") {
    const { channel } = message.payload;
    return Object.assign(tab(`#${channel}`, channel), { prefix: `@chat ${channel}=` });
  }
  if (message.kind !== "page") return tab(SCENE);
  const [, sender] = line.textContent.match(/^([^,:]+) pages: /) ?? [];
  return Object.assign(tab(PAGES), sender && { prefix: `page "${sender}"=` });
}

export function file(message, line, { read = false } = {}) {
  const home = homeOf(message, line);
  const answer = message.kind === "notice" || message.kind === "refusal";
  home.pane.add(line);
  if (answer && home !== current) current.pane.add(line.cloneNode(true));
  else if (!read && (home !== current || document.hidden)) setUnread(home, home.unread + 1);
}

export function reset() {
  for (const { pane, button } of tabs.values()) {
    pane.element.remove();
    button.remove();
  }
  tabs.clear();
  select(tab(SCENE));
  tab(PAGES).prefix = "page ";
}

export const toLatest = () => current.pane.toLatest();

/** `handler` gets the start of a command that would speak in the newly chosen tab. */
export function whenSwitched(handler) {
  onSwitch = handler;
}

byId("latest").addEventListener("click", toLatest);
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
