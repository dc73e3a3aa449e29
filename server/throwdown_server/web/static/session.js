// Logging in, and coming back after a drop with the game's ticket. No password is ever stored.

import { byId, lineOf } from "./dom.js";
import { on, send, sendData } from "./socket.js";
import { thisTab } from "./storage.js";

const MODULES = ["Char 1", "Room 1", "Comm.Channel 1", "Throwdown 1", "Throwdown.Session 1"];

const problem = byId("gate-problem");
const choices = byId("gate").querySelectorAll("[data-form]");
let ticket = thisTab.get("ticket");
let playing = false;
let greeting = true;
let held = []; // a login's first lines come before the word that it worked
let lastWords = "";
let unsent = []; // a login that waits for the link

export const isPlaying = () => playing;

/** `entered(player, lines)` and `left()` bracket a visit, and `heard` gets each line between. */
export function start({ entered, heard, left }) {
  on("open", () => {
    sendData("Core.Supports.Set", MODULES);
    sendData("Core.Ping"); // its answer marks the end of the greeting, which the forms replace
    if (ticket) sendData("Throwdown.Session.Resume", { ticket });
  });
  on("Core.Ping", () => {
    if (greeting) held = [];
    greeting = false;
    unsent.splice(0).forEach(send);
    byId("link-state").textContent = "";
  });
  on("close", () => {
    if (!playing && !ticket && lastWords) problem.textContent = lastWords;
    [playing, greeting, lastWords] = [false, true, ""];
    byId("link-state").textContent = "Reconnecting…";
  });
  on("text", (message) => {
    if (playing) lastWords = heard(message).textContent;
    else if (message.kind === "refusal") refused(message);
    else held.push(message);
  });
  on("Throwdown.Session", (player) => {
    if (player?.ticket || !player) keep(player?.ticket);
    playing = Boolean(player);
    showGate(!playing);
    if (playing) entered(player, held.splice(0));
    else left();
  });
  showGate(!ticket);
}

function keep(next) {
  ticket = next;
  thisTab.set("ticket", next);
}

function refused(message) {
  if (byId("gate").hidden && !greeting) {
    keep(null);
    showGate(true);
  }
  problem.textContent ||= lineOf(message).textContent;
}

function showGate(shown) {
  byId("gate").hidden = !shown;
  byId("client").hidden = shown;
  problem.textContent = "";
  for (const form of byId("gate").querySelectorAll("form")) form.reset();
  if (shown) showForm("connect");
}

function showForm(name) {
  for (const choice of choices) {
    choice.ariaPressed = choice.dataset.form === name;
    byId(choice.dataset.form).hidden = choice.dataset.form !== name;
  }
  problem.textContent = "";
  byId(name).elements[0].focus();
}

function logIn(...lines) {
  [held, lastWords] = [[], ""];
  problem.textContent = "";
  if (greeting) unsent = lines;
  else lines.forEach(send);
}

for (const form of byId("gate").querySelectorAll("form")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = form.username.value.replace(/["“”]/g, "").trim();
    const redeem = form.invitation ? [`redeem ${form.invitation.value}`] : [];
    logIn(...redeem, `${form.id} "${name}" ${form.password.value}`);
  });
}

for (const choice of choices) choice.addEventListener("click", () => showForm(choice.dataset.form));
byId("guest").addEventListener("click", () => logIn("connect guest"));
