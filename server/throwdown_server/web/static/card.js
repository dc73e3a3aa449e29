// One conflict as a picture. It draws only what its record holds, and animates what the last one did not.

import { answers } from "./answers.js";
import { el } from "./dom.js";
import { face } from "./faces.js";
import { die } from "./pieces.js";

const ENDINGS = { agreed: "Agreed", conceded: "Conceded", withdrawn: "Withdrawn", lapsed: "Lapsed", ruled: "Ruled by a GM" };
const names = new Intl.ListFormat("en");

export function card(record, before, me, dismiss) {
  const title = `${record.kind} #${record.id}`;
  const close = el("button", { class: "icon", "aria-label": `Put away ${title}` }, "×");
  close.addEventListener("click", dismiss);
  const [pairs, earlier] = [pairsOf(record), before ? pairsOf(before) : []];
  return el(
    "section",
    { class: `card conflict ${record.state} ${pairs.length > 1 ? "crowded" : ""}`, "aria-label": title },
    el("header", {}, el("h2", { class: "label" }, title), el("p", {}, status(record, me)), close),
    pairs.map((pair, at) => face(pair, earlier[at] ?? {}, record, before)),
    record.rolls.length > 0 && el("ul", { class: "rolls" }, rolls(record, before?.rolls.length ?? 0, pairs)),
    answers(record.answers),
  );
}

const pairsOf = ({ pairs, test }) => (pairs.length || !test ? pairs : [test]);

function status({ state, waiting_for: owing, answers: mine }, me) {
  if (state === "waiting" && mine.length) return el("strong", {}, "Your move");
  if (state === "waiting" && owing.length) return `Waiting for ${names.format(owing.map((n) => (n === me ? "you" : n)))}`;
  return ENDINGS[state];
}

function rolls({ rolls: all }, known, pairs) {
  return all.map(({ who, for: purpose, dice, total }, at) => {
    const pips = total - dice.reduce((sum, each) => sum + each, 0);
    const side = pairs.length && who !== pairs[0].aggressor ? "second" : "first";
    return el(
      "li",
      { class: `${side} ${at < known ? "" : "fresh"}` },
      el("span", { class: "label" }, `${who} · ${purpose}`),
      el(
        "span",
        { class: "dice" },
        dice.length > 0 && el("span", { role: "img", "aria-label": dice.join(", ") }, dice.map(die)),
        pips !== 0 && el("small", {}, pips > 0 ? `+${pips}` : pips),
        el("b", {}, total),
      ),
    );
  });
}
