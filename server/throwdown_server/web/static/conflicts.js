// The conflicts above the editor. One card is shown at a time, and a row of buttons chooses among several.

import { answers } from "./answers.js";
import { isIn, pairsOf, picture, summary, titleOf } from "./card.js";
import * as commands from "./commands.js";
import { byId, el, fill } from "./dom.js";
import * as editor from "./editor.js";
import * as link from "./socket.js";

const LINGER = 40_000; // once it is over
const SETTLE = 500; // after buttons have moved, so that a tap meant for one cannot land on another
const MOST_WATCHED = 2; // of other people's

const cards = new Map();
const putAway = new Set();
let shown = null;
let settling = null;
let me = "";
let room = null;

const isOpen = ({ state }) => state === "waiting" || state === "revealing";
const needsMe = (record) => record.state === "waiting" && record.waiting_for.includes(me);
const isMine = (record) =>
  needsMe(record) ||
  pairsOf(record).some((pair) => isIn(pair, me)) ||
  record.rolls.some(({ who }) => who === me) ||
  record.sides.flat().includes(me);
const watched = () => [...cards.values()].filter(({ record }) => !isMine(record));

class Card {
  constructor(record) {
    const title = titleOf(record);
    const close = el("button", { class: "icon", "aria-label": `Put away ${title}` }, "×");
    close.addEventListener("click", () => this.dismiss());
    this.status = el("p");
    this.picture = el("div", { class: "picture" });
    this.scroller = el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": `Details of ${title}` }, this.picture);
    const header = el("header", {}, el("h2", { class: "label" }, title), this.status, close);
    this.element = el("section", { "aria-label": title, tabindex: -1, hidden: "" }, header, this.scroller);
    this.brief = el("small");
    this.chooser = el("button", {}, el("span", { class: "label" }, title), " ", this.brief);
    this.chooser.addEventListener("click", () => show(this));
    byId("conflict-choosers").append(this.chooser);
    byId("conflicts").append(this.element);
  }

  /** Buttons that have not changed stay in place, so that another player's move costs no click or focus. */
  draw(record) {
    const before = this.record;
    this.record = record;
    const classes = ["card conflict", record.state, record.undone && "undone", pairsOf(record).length > 1 && "crowded"];
    this.element.className = classes.filter(Boolean).join(" ");
    const words = summary(record, me);
    fill(this.status, needsMe(record) ? el("strong", {}, words) : isOpen(record) && words);
    this.brief.textContent = words;
    this.chooser.classList.toggle("owed", needsMe(record));
    fill(this.picture, picture(record, before, me));
    if (JSON.stringify(record.answers) !== JSON.stringify(before?.answers)) this.#drawAnswers();
    clearTimeout(this.timer);
    if (!isOpen(record)) this.timer = setTimeout(() => this.remove(), LINGER);
  }

  /** A proposal's buttons come after the end of its text, so that it cannot be accepted unseen. */
  #drawAnswers() {
    if (this.answers && this === shown) settle();
    this.answers?.remove();
    this.answers = answers(this.record.answers, (command) => this.#give(command)) || null;
    if (this.answers) (this.record.kind === "agreement" ? this.scroller : this.element).append(this.answers);
  }

  #give(command) {
    editor.focus();
    settle();
    commands.run(command, { conflict: this.record.id });
  }

  dismiss() {
    putAway.add(this.record.id);
    this.remove();
    editor.focus();
  }

  remove() {
    clearTimeout(this.timer);
    this.element.remove();
    this.chooser.remove();
    cards.delete(this.record.id);
    show(this === shown ? [...cards.values()].sort((a, b) => urgency(b.record) - urgency(a.record))[0] : shown);
  }
}

function show(card) {
  if (shown && card !== shown) settle();
  shown = card;
  byId("conflict-choosers").hidden = cards.size < 2;
  for (const each of cards.values()) [each.element.hidden, each.chooser.ariaPressed] = [each !== card, each === card];
  enableAnswers();
}

function settle() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    enableAnswers();
  }, SETTLE);
  enableAnswers();
}

/** An answer that is on its way, even from before a reload, locks the rest of its card. */
function enableAnswers() {
  for (const { record, answers: buttons } of cards.values()) {
    if (buttons) buttons.disabled = Boolean(settling) || link.outbox.some(({ note }) => note?.conflict === record.id);
  }
}

function urgency(record) {
  if (!isMine(record)) return isOpen(record) ? 1 : 0;
  return record.state === "revealing" ? 4 : needsMe(record) ? 3 : isOpen(record) ? 2 : 0;
}

/** The card to show once `changed` has been drawn. A result stays in view until something new comes. */
function worthShowing(changed, before) {
  if (!shown || (!before && !isOpen(shown.record))) return changed;
  if (shown.element.querySelector("form")) return shown;
  if (changed !== shown) {
    const decided = isMine(changed.record) && before?.state === "waiting" && !isOpen(changed.record);
    const fresh = !before || (isMine(changed.record) && urgency(changed.record) > urgency(before));
    return (decided && !needsMe(shown.record)) || (fresh && urgency(changed.record) > urgency(shown.record)) ? changed : shown;
  }
  const answered = before && needsMe(before) && urgency(changed.record) === 2;
  return (answered && [...cards.values()].find(({ record }) => needsMe(record))) || shown;
}

export function setName(name) {
  me = name;
}

export function clear() {
  for (const card of cards.values()) card.remove();
  putAway.clear();
}

link.on("Throwdown.Conflict", (record) => {
  if (needsMe(record) || (isMine(record) && record.state === "revealing" && !record.rolls.length)) putAway.delete(record.id);
  if (record.state === "merged") return cards.get(record.id)?.remove();
  if (putAway.has(record.id)) return;
  const focused = document.activeElement;
  if (!cards.has(record.id)) {
    for (const other of cards.values()) if (!isOpen(other.record) && (isMine(record) || !isMine(other.record))) other.remove();
    cards.set(record.id, new Card(record));
  }
  const card = cards.get(record.id);
  const before = card.record;
  card.draw(record);
  show(worthShowing(card, before));
  for (const other of watched().slice(0, -MOST_WATCHED)) other.remove();
  [...card.picture.querySelectorAll(".fresh")].at(-1)?.scrollIntoView({ block: "nearest" });
  card.picture.querySelector(".verdict.fresh")?.scrollIntoView({ block: "nearest" });
  if (focused !== document.body && !focused.checkVisibility()) editor.focus();
});

link.on("outbox", enableAnswers);

link.on("Room.Info", ({ num }) => {
  if (num !== room) for (const card of watched()) card.remove();
  room = num;
});

// Going back from the editor reaches the card as a whole, where Enter does nothing, and not its last button.
byId("editor").addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || !event.shiftKey || !shown) return;
  event.preventDefault();
  shown.element.focus();
});
