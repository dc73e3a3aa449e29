// Coming into the game by the browser's login, or as a guest; carrying on after a reload; and leaving.

import { byId, lineOf } from "./dom.js";
import { endLogin, hasLogin, isLoggingOut } from "./logout.js";
import { mayBeSecret, textMayBeSecret } from "./secrets.js";
import * as link from "./socket.js";
import { thisTab } from "./storage.js";

const MODULES = ["Char 1", "Room 1", "Throwdown 1", "Throwdown.Session 1", "Throwdown.Conversations 1"];
const GUEST = "guest";

const choices = [...byId("gate").querySelectorAll("[data-character]")];
const ownCharacters = choices.map((choice) => Number(choice.dataset.character));
let parts; // what `start` was given
let player = null; // whose conversations are on the page
let wish = null; // who to be on a new connection: a character's id, or GUEST
let playing = false;
let since = 0; // the server's time for the last line received
let held = []; // a login's first lines come before the word that it worked
let lastWords = "";

export const character = () => player?.id;

/** `entered(player, saved)` and `left()` bracket a visit, and `heard` gets each line between. */
export function start(given) {
  parts = given;
  const saved = thisTab.get("visit");
  if (isLoggingOut()) return logOut();
  if (saved && (hasLogin ? ownCharacters.includes(saved.player.id) : saved.player.guest)) return carryOn(saved);
  forgetVisit();
  if (hasLogin) enterAs(Number(byId("client").dataset.character));
  else showGate("");
}

function carryOn(saved) {
  [player, since, playing] = [saved.player, saved.since, true];
  wish = player.guest ? null : player.id;
  showClient(saved.shown);
  link.inherit(saved.position, thisTab.get("outbox") ?? []);
  save();
  link.sendData("Throwdown.Refresh");
  link.connect();
}

function enterAs(who) {
  wish = who;
  link.connect();
}

link.on("open", async () => {
  byId("link-state").textContent = "";
  [playing, held, lastWords] = [false, [], ""];
  if (!wish) return leave("Your link was down for too long, so your visit as a guest has ended.");
  link.sendData("Core.Supports.Set", MODULES).then(() => (held = [])); // the gate stands for the greeting
  if (player) link.sendData("Throwdown.Session.Since", { character: player.id, at: since });
  await (wish === GUEST ? link.send("connect guest") : link.sendData("Throwdown.Session.Login", { character: wish }));
  if (!playing) leave(lastWords || "You are no longer logged in.");
});

link.on("resumed", () => (byId("link-state").textContent = ""));

link.on("close", () => {
  if (!playing && (lastWords || !wish)) leave(lastWords);
  else byId("link-state").textContent = "Reconnecting…";
});

link.on("text", (message) => {
  if (playing) {
    since = message.at ?? since;
    lastWords = parts.heard(message).textContent;
    return;
  }
  held.push(message);
  if (message.kind === "refusal") lastWords = lineOf(message).textContent;
});

link.on("Throwdown.Session", async (news) => {
  if (news) return arrive(news);
  if (!playing) return;
  [playing, wish] = [false, null];
  // Changing to another character says the same, and then goes on to log in.
  const why = lastWords;
  await link.sendData("Core.Ping");
  if (!playing) leave(why);
});

function arrive(news) {
  const returning = news.id === player?.id;
  if (player && !returning) parts.left();
  [player, since, playing, lastWords] = [news, news.at, true, ""];
  wish = news.guest ? null : news.id;
  if (returning) parts.interrupted();
  else showClient(null);
  for (const message of held.splice(0)) parts.heard(message, { lasting: true });
  save();
}

function showClient(saved) {
  [byId("gate").hidden, byId("client").hidden] = [true, false];
  parts.entered(player, saved);
}

function leave(why) {
  link.hangUp();
  if (player) parts.left();
  [player, wish, playing] = [null, null, false];
  forgetVisit();
  showGate(why);
}

function forgetVisit() {
  for (const key of ["visit", "outbox", "history"]) thisTab.set(key, null);
}

function showGate(why) {
  [byId("gate").hidden, byId("client").hidden] = [false, true];
  byId("link-state").textContent = "";
  byId("gate-problem").textContent = why;
  byId("gate").querySelector(".card :is(a, button)").focus();
}

export function logOut() {
  if (playing) link.send("LOGOUT");
  leave(hasLogin ? "Logging out… If your link is down, keep this page open until it is back." : "");
  byId("ways-in").hidden = hasLogin;
  if (hasLogin) endLogin();
}

/** The lines shown and the count of those received are saved as one, so that they always agree. */
function save() {
  const position = { ...link.linkPosition() };
  if (!playing) position.secret = null; // a connection in mid-login is not worth inheriting
  if (player) thisTab.set("visit", { player, since, position, shown: parts.shown() });
}

const isSecret = ({ text, note }) => (note.to ? textMayBeSecret(note.text) : mayBeSecret(text));

link.on("outbox", () => {
  if (player) thisTab.set("outbox", link.outbox.filter((entry) => entry.note && !isSecret(entry)));
});
link.on("Char.Name", ({ name }) => player && (player.name = name));
document.addEventListener("visibilitychange", save);
addEventListener("pagehide", () => {
  save();
  if (playing) link.suspend();
  else link.hangUp();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("storage", () => player && hasLogin && isLoggingOut() && logOut());

for (const choice of choices) choice.addEventListener("click", () => enterAs(Number(choice.dataset.character)));
byId("guest")?.addEventListener("click", () => enterAs(GUEST));
for (const button of document.querySelectorAll("[data-logout]")) button.addEventListener("click", logOut);
