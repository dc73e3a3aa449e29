// One conflict as a picture. It draws only what its record holds, and animates what the last one did not.

import { answers } from "./answers.js";
import { clash, verdictLine } from "./clash.js";
import { el } from "./dom.js";
import { fighter } from "./fighter.js";
import { rolls } from "./rolls.js";

const MOST_BOUTS = 4; // of the viewer's own; an onlooker gets one, and the transcript tells the rest
const TITLES = { agreement: "proposal", combat: "combat round" };
const ENDINGS = { agreed: "Agreed", lapsed: "Lapsed", ruled: "Ruled by a GM" };
const names = new Intl.ListFormat("en");

export const pairsOf = ({ pairs, test }) => (pairs.length || !test?.aggressor ? pairs : [test]);
export const isIn = ({ aggressor, defender }, name) => aggressor === name || defender === name;

export function card(record, before, me, dismiss) {
  const title = `${TITLES[record.kind] ?? record.kind} #${record.id}`;
  const close = el("button", { class: "icon", "aria-label": `Put away ${title}` }, "×");
  close.addEventListener("click", dismiss);
  const header = el("header", {}, el("h2", { class: "label" }, title), el("p", {}, status(record, me)), close);
  const classes = ["card conflict", record.state, record.undone && "undone", pairsOf(record).length > 1 && "crowded"];
  return el(
    "section",
    { class: classes.filter(Boolean).join(" "), "aria-label": title },
    el("div", { class: "picture" }, header, picture(record, before, me)),
    answers(record.answers),
  );
}

/** Buttons that have not changed stay in place, so that another player's move costs no click or focus. */
export function redraw(shown, next) {
  const [buttons, nextButtons] = [shown, next].map((each) => each.querySelector("footer"));
  shown.className = next.className;
  shown.firstChild.replaceWith(next.firstChild);
  if (buttons?.isEqualNode(nextButtons)) return;
  buttons?.remove();
  if (nextButtons) shown.append(nextButtons);
}

function picture(record, before, me) {
  const all = boutsOf(pairsOf(record));
  const mine = all.filter(([pair]) => isIn(pair, me));
  const bouts = mine.length ? mine.slice(0, MOST_BOUTS) : all.slice(0, 1);
  const more = all.length - bouts.length;
  const note = !bouts.length && record.notes.at(-1);
  const undrawn = new Set(record.rolls.map(({ who }) => who));
  const rollsOf = (people) => rolls(record, before, people.map((name) => undrawn.delete(name) && name));
  return [
    bouts.map((pairs) => bout(pairs, record, before, rollsOf)),
    more ? el("p", { class: "aside" }, `And ${more} more, in the transcript.`) : rollsOf([...undrawn]),
    note && el("p", { class: "stakes" }, note),
    verdictLine(ending(record), record.state !== before?.state),
  ];
}

/** The pairs between each two people. */
function boutsOf(pairs) {
  return [...Map.groupBy(pairs, ({ aggressor, defender }) => [aggressor, defender].sort().join("\n")).values()];
}

function bout(pairs, record, before, rollsOf) {
  const people = [pairs[0].aggressor, pairs[0].defender];
  const earlier = (pair) => (before && pairsOf(before)[pairsOf(record).indexOf(pair)]) ?? {};
  return el(
    "div",
    { class: "bout" },
    el("div", { class: "ends" }, people.map((name, end) => fighter(name, end, record, before))),
    pairs.map((pair) => clash(pair, earlier(pair), people[0], record)),
    rollsOf(people),
  );
}

function status({ state, waiting_for: owing, answers: mine }, me) {
  if (state !== "waiting") return null;
  if (mine.length) return el("strong", {}, "Your move");
  const named = owing.slice(0, 3).map((name) => (name === me ? "you" : name));
  return owing.length > 0 && `Waiting for ${names.format(owing.length > 3 ? [...named, "others"] : named)}`;
}

/** How it ended, where no pair says so. */
function ending(record) {
  const { state, winner, success, difficulty } = record;
  if (record.undone) return "Undone by a GM";
  if (state in ENDINGS) return !pairsOf(record).some(({ ended }) => ended) && ENDINGS[state];
  if (winner) return `${winner} wins`;
  return success != null && `${success ? "Success" : "Failure"}, against ${difficulty}`;
}
