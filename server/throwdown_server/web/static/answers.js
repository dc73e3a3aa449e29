// A conflict's answers as buttons: six hands for each throw, and a plain one for anything else.

import { el } from "./dom.js";
import { hand } from "./pieces.js";

const THROW = /^(\+throw .*)([0-5])$/;
const BLANK = /<([^>]*)>/;
const GIVING_UP = /^\+concede\b/;

/** `give(command)` sends one. */
export function answers(offered, give) {
  const groups = Map.groupBy(offered, ({ command }) => command.match(THROW)?.[1] ?? "");
  const others = groups.get("") ?? [];
  groups.delete("");
  const throws = [...groups.values()].map((six) => fingers(six, give));
  const plain = others.map((answer) => plainButton(answer, give));
  const choices = el("div", { class: "choices" }, throws, plain.length > 0 && el("div", { class: "others" }, plain));
  return offered.length > 0 && el("fieldset", { class: "answers", "aria-label": "Your answers" }, choices);
}

function button(attributes, onClick, ...children) {
  const made = el("button", { type: "button", ...attributes }, children);
  made.addEventListener("click", () => onClick(made));
  return made;
}

function fingers(six, give) {
  const whom = six[0].label.slice(1).trim();
  const buttons = six.map(({ label, command }) => {
    const count = command.at(-1);
    return button({ "aria-label": `Throw ${label}` }, () => give(command), hand(count), count);
  });
  return el("div", { class: "fingers" }, whom && el("p", { class: "label" }, whom), buttons);
}

function plainButton(answer, give) {
  const asksMore = BLANK.test(answer.command) || GIVING_UP.test(answer.command);
  return button({ class: "button" }, (made) => (asksMore ? ask(made, answer, give) : give(answer.command)), answer.label);
}

/** In place of the buttons: a field for the command's blank, or a second thought before giving up. */
function ask(opener, { label, command }, give) {
  const choices = opener.closest(".choices");
  const blank = command.match(BLANK)?.[1];
  const field = blank && el("input", { "aria-label": `${label}: ${blank}`, placeholder: blank, required: "", autocomplete: "off" });
  const back = button({ class: "button" }, close, "Back");
  const go = el("button", { class: "button primary" }, blank ? "Send it" : `Yes, ${label[0].toLowerCase()}${label.slice(1)}`);
  const form = el("form", { class: "others" }, field, blank ? [go, back] : [back, go]);
  function close() {
    form.remove();
    choices.hidden = false;
    opener.focus();
  }
  // The second tap of a double tap must not land on the button that has just taken its place.
  go.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    close();
    give(blank ? command.replace(BLANK, () => field.value) : command);
  });
  choices.hidden = true;
  choices.after(form);
  (field || back).focus();
}
