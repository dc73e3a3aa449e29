// One declaration: its stakes, both totals and hands, and its verdict.

import { el } from "./dom.js";
import { END_CLASSES } from "./fighter.js";
import { hand, unit } from "./pieces.js";

const STEPS = { agree: "Agreed", concede: "Conceded", withdraw: "Withdrawn", decline: "Declined", lapse: "Lapsed", rule: "Ruled" };

const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** `left` is the one who is drawn on the left, whichever of the two declared. */
export function clash(pair, was, left, record) {
  const ends = pair.aggressor === left ? [0, 1] : [1, 0];
  const rolled = "scores" in pair; // a challenge by a game's own rules
  const thrown = !pair.ended && (rolled || pair.totals || pair.throws || pair === record.test);
  const hasHands = Boolean(pair.throws) || pair === record.test || (record.kind === "challenge" && !rolled);
  const sides = ends.map((end, place) => thrown && side(pair, was, end, place, hasHands));
  const caption = pair.scope || (pair.call && `${pair.aggressor} calls ${pair.call}`);
  return el(
    "div",
    { class: "clash" },
    pair.stakes && el("p", { class: "stakes", tabindex: 0 }, pair.stakes),
    thrown && el("div", { class: "ends" }, sides),
    !pair.ended && (record.kind === "combat" || pair.attack != null) && blow(pair, ends),
    caption && el("p", { class: "aside" }, caption),
    verdictLine(verdictOf(pair), verdictOf(pair) !== verdictOf(was)),
  );
}

export const verdictLine = (words, fresh) => words && el("p", { class: `verdict ${fresh ? "fresh" : ""}` }, words);

export function verdictOf(pair) {
  const { aggressor, defender, winner, throws, scores, adjusted = scores, parity, hp_lost: lost } = pair;
  const struck = pair.attack != null && `${aggressor} ${winner === aggressor ? "hits" : "misses"}`;
  return [
    STEPS[pair.ended],
    parity && throws && `${throws[0] + throws[1]} is ${parity}${pair.tie ? ", and a tie" : ""}`,
    pair.forfeits?.map((gone, end) => gone && `${[aggressor, defender][end]}'s gear loses it`).find(Boolean),
    adjusted && adjusted[0] === adjusted[1] && "A tie",
    struck || (winner ? `${winner} wins` : pair.won === false && `${aggressor} loses`),
    !winner && pair.malfunctions && "The fingers match!",
    lost != null && `${winner === defender ? aggressor : defender} ${lost ? `loses ${lost} ${unit.health}` : "shrugs it off"}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

const outcome = ({ winner, aggressor }, end) => (!winner ? "" : (winner === aggressor) === !end ? "won" : "lost");

function side(pair, was, end, place, hasHands) {
  const [total, fingers] = [pair.totals?.[end], pair.throws?.[end]];
  const shown = fingers != null;
  const sum = pair.scores?.[end] ?? pair.adjusted?.[end] ?? (shown ? (total ?? 0) + fingers : total != null && signed(total));
  const change = pair.adjusted && total != null ? sum - total - (fingers ?? 0) : 0;
  const cause = pair.causes?.[end] || pair.malfunctions?.[end];
  const parts = pair.sides?.[end].replace(/^\S+: /, "").split(/(?<=,) /) ?? [];
  return el(
    "div",
    { class: `side ${END_CLASSES[place]} ${outcome(pair, end)}` },
    el(
      "div",
      { class: "working" },
      el("small", {}, parts.map((part) => [el("span", {}, part), " "])),
      shown && total != null && el("b", {}, `${signed(total)} and ${fingers} ${fingers === 1 ? "finger" : "fingers"}`),
      pair.bids && el("b", {}, `bid ${pair.bids[end]}`),
      (cause || change !== 0) && el("small", { class: "mishap" }, change !== 0 && el("b", {}, `${signed(change)} `), cause),
    ),
    el("b", { class: "total" }, sum),
    hasHands && el("span", { class: !shown ? "closed" : was.throws ? "" : "fresh" }, hand(fingers)),
  );
}

function blow(pair, ends) {
  const scores = [pair.attack, pair.defence];
  const [first, second] = ends.map((end, place) =>
    el("div", { class: `side ${END_CLASSES[place]} ${outcome(pair, end)}` }, el("b", { class: "total" }, scores[end] ?? "?")),
  );
  const words = `${pair.aggressor} attacks ${pair.defender}`;
  const arrow = el("span", { class: `arrow ${END_CLASSES[ends[0]]}`, role: "img", "aria-label": words });
  return el("div", { class: "ends blow" }, first, arrow, second);
}
