// The editor. It writes text, never commands, to the conversation that is shown, and each has its own draft.

import * as commands from "./commands.js";
import { byId, el, fill } from "./dom.js";
import { fit, sendsOnEnter, touch } from "./textarea.js";
import { textMayBeSecret } from "./secrets.js";
import { character } from "./session.js";
import * as link from "./socket.js";
import { thisBrowser, thisTab } from "./storage.js";
import * as tabs from "./tabs.js";

const NOT_SENT = "This was not sent.";
const UNKNOWN = "The link was lost, and this may or may not have arrived. Look above before you send it again.";
const HELD = {
  command: "That looks like a command, so nobody saw it.",
  password: "That may hold a password, so nobody saw it.",
};
const HINTS = { say: "Say something", pose: "Pose, after your name", emit: "Write the whole pose", ooc: "Talk out of character" };

const WINDOW = thisTab.get("window") ?? `window ${Math.random()}`;

const editor = byId("editor");
const voices = [...document.querySelectorAll("[data-voice]")];
let key = null; // of this character's drafts, in storage
let guest = false;

thisTab.set("window", WINDOW);

/** A window with no drafts of its own takes those of the last one that closed. */
export function open(player) {
  key = `drafts ${player.id}`;
  guest = player.guest;
  const own = thisTab.get(key);
  const unclaimed = thisBrowser.get(key) ?? {};
  const from = own ? WINDOW : Object.keys(unclaimed).at(-1);
  for (const { address, name, draft } of own ?? unclaimed[from] ?? []) {
    const conversation = tabs.open(address);
    const later = conversation.draft.text;
    conversation.draft = later ? { ...draft, text: `${draft.text}\n\n${later}` } : draft;
    conversation.rename(name);
  }
  delete unclaimed[from];
  thisBrowser.set(key, Object.keys(unclaimed).length > 0 && unclaimed);
  changed();
  focus();
}

export function close() {
  leaveForNextWindow();
  thisTab.set(key, null);
  key = null;
}

function leaveForNextWindow() {
  const unsent = link.outbox.filter(({ note, outcome }) => note?.to && outcome !== "said" && !textMayBeSecret(note.text));
  const doubtful = unsent.map(({ note: { to, name, text, voice } }) => ({ address: to, name, draft: { text, voice, note: UNKNOWN } }));
  const all = [...drafts().filter(({ draft }) => draft.text), ...doubtful];
  if (key && !guest && all.length) thisBrowser.set(key, { ...thisBrowser.get(key), [WINDOW]: all });
}

function drafts() {
  const worthKeeping = ({ draft }) => draft.voice !== "say" || draft.text;
  return tabs.all().filter(worthKeeping).map(({ address, name, draft }) => {
    const secret = draft.doubted === "password" || textMayBeSecret(draft.text);
    return { address, name, draft: secret ? { text: "", voice: draft.voice } : draft };
  });
}

/** On a phone, focus would bring up the keyboard over the text. */
export function focus() {
  if (!touch.matches) editor.focus();
}

function changed() {
  if (key) thisTab.set(key, drafts());
  draw();
}

function draw() {
  const { draft, name, isScene, kind, mayClose } = tabs.current;
  if (editor.value !== draft.text) editor.value = draft.text;
  const hint = isScene ? HINTS[draft.voice] + (kind === "scene" ? `, in ${name}` : "") : `${kind === "page" ? "Page" : "Talk on"} ${name}`;
  [editor.placeholder, editor.ariaLabel] = [`${hint}…`, `Write to ${name}`];
  for (const voice of voices) [voice.hidden, voice.ariaPressed] = [!isScene, voice.dataset.voice === draft.voice];
  byId("addressee").textContent = isScene ? "" : `To ${name}`;
  byId("close-conversation").hidden = !mayClose || Boolean(draft.text);
  byId("draft-note").hidden = !draft.note;
  byId("draft-problem").textContent = draft.note ?? "";
  byId("as-command").hidden = !draft.doubted;
  byId("as-text").hidden = draft.doubted !== "command";
  commands.showPlace();
  fit(editor);
}

function takeDraft() {
  const { draft } = tabs.current;
  const text = draft.text.trim();
  Object.assign(draft, { text: "", note: "", doubted: false });
  changed();
  return text;
}

function submit({ anyway = false } = {}) {
  const { address: to, name, draft, pane } = tabs.current;
  const text = takeDraft();
  const payload = { character: character(), to, as: draft.voice, text, anyway };
  if (text) link.sendData("Throwdown.Say", payload, { to, from: to, name, text, voice: draft.voice });
  pane.toLatest();
  editor.focus();
}

/** It goes in front of whatever has been written since. */
function giveBack({ to, name, text, voice }, note, doubted = false) {
  const conversation = tabs.open(to);
  const since = conversation.draft.text;
  conversation.rename(name);
  conversation.draft = { text: since ? `${text}\n\n${since}` : text, voice, note, doubted: !since && doubted };
  if (conversation !== tabs.current) conversation.setUnread(conversation.unread + 1);
  changed();
}

link.on("Throwdown.Said", ({ held }) => {
  const entry = link.outbox.find(({ note }) => note?.to);
  if (entry) entry.outcome = held ?? "said";
});

link.on("receipt", ({ note, outcome }, problem) => {
  if (note?.to && outcome !== "said") giveBack(note, problem ?? HELD[outcome] ?? NOT_SENT, outcome);
});

link.on("abandoned", ({ note, number, outcome }) => {
  if (note?.to && outcome !== "said") giveBack(note, number && !outcome ? UNKNOWN : NOT_SENT);
});

link.on("outbox", () => {
  const waiting = link.outbox.filter(({ note }) => note?.to || note?.typed);
  const shown = ({ note }) => el("li", {}, el("small", {}, note.to ? `Sending to ${note.name}…` : "Sending a command…"), note.text);
  fill(byId("sending"), waiting.map(shown));
});

tabs.whenChanged(draw);
addEventListener("pagehide", leaveForNextWindow);
sendsOnEnter(editor, { onTouch: false });
editor.addEventListener("input", () => {
  Object.assign(tabs.current.draft, { text: editor.value, note: "", doubted: false });
  changed();
});
byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
byId("as-text").addEventListener("click", () => submit({ anyway: true }));
byId("as-command").addEventListener("click", () => {
  commands.type(takeDraft());
  editor.focus();
});
byId("close-conversation").addEventListener("click", () => {
  tabs.close(tabs.current);
  focus();
});
for (const voice of voices) {
  voice.addEventListener("click", () => {
    tabs.current.draft.voice = voice.dataset.voice;
    changed();
    editor.focus();
  });
}
