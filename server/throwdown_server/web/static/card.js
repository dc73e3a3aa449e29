// One conflict as a picture. It draws only what its record holds, and animates what the last one did not.

import { clash, verdictLine, verdictOf } from "./clash.js";
import { el } from "./dom.js";
import { END_CLASSES, fighter } from "./fighter.js";
import { rolls } from "./rolls.js";

const MOST_BOUTS = 4; // of the viewer's own; an onlooker gets one, and the transcript tells the rest
const MOST_NAMED = 6; // of each side
const TITLES = { agreement: "proposal", combat: "combat round" };
const ENDINGS = { agreed: "Agreed", lapsed: "Lapsed", ruled: "Ruled by a GM" };
const names = new Intl.ListFormat("en");

export const pairsOf = ({ pairs, test }) => (pairs.length || !test?.aggressor ? pairs : [test]);
export const isIn = ({ aggressor, defender }, name) => aggressor === name || defender === name;

export const titleOf = ({ kind, id }) => `${TITLES[kind] ?? kind} #${id}`;

export function picture(record, before, me) {
  const verdict = verdictLine(ending(record), record.state !== before?.state);
  if (record.kind === "agreement") return [proposal(record), verdict];
  const all = boutsOf(pairsOf(record));
  const mine = all.filter(([pair]) => isIn(pair, me));
  const bouts = mine.length ? mine.slice(0, MOST_BOUTS) : all.slice(0, 1);
  const more = all.length - bouts.length;
  const note = !bouts.length && record.notes.at(-1);
  const undrawn = new Set(record.rolls.map(({ who }) => who));
  const rollsOf = (people) => rolls(record, before, people.map((name) => undrawn.delete(name) && name));
  return [
    sides(record, me),
    bouts.map((pairs) => bout(pairs, record, before, rollsOf)),
    more ? el("p", { class: "aside" }, `And ${more} more, in the transcript.`) : rollsOf([...undrawn]),
    note && el("p", { class: "stakes" }, note),
    verdict,
  ];
}

/** Its text is in the first pair, whoever that is to. */
function proposal({ pairs }) {
  const [{ aggressor, stakes, scope }] = pairs;
  return [
    el("h3", { class: "proposer" }, `${aggressor} proposes to ${names.format(pairs.map(({ defender }) => defender))}`),
    el("p", { class: "stakes whole" }, stakes),
    el("p", { class: "aside" }, scope),
    verdictLine(pairs.map(verdictOf).find(Boolean), false),
  ];
}

/** Who is with whom, in a fight. */
function sides({ sides: teams = [], health }, me) {
  const named = (name) => `${name === me ? "you" : name}${health?.[name] ? ` ${health[name].hp}/${health[name].max_hp}` : ""}`;
  const listed = (team) => [...team.slice(0, MOST_NAMED).map(named), team[MOST_NAMED] && `${team.length - MOST_NAMED} more`];
  const drawn = teams.map((team, place) => el("li", { class: END_CLASSES[place % 2] }, listed(team).filter(Boolean).join(", ")));
  return teams.length > 0 && el("ul", { class: "sides", "aria-label": "Sides" }, drawn);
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

/** Where it stands, in a few words. */
export function summary(record, me) {
  const { state, waiting_for: owing } = record;
  if (state === "revealing") return "Revealing…";
  if (state !== "waiting") {
    const own = pairsOf(record).find((pair) => isIn(pair, me)) ?? pairsOf(record)[0];
    return ending(record) || (own && verdictOf(own)) || "Over";
  }
  if (owing.includes(me)) return "Your move";
  return owing.length ? `Waiting for ${names.format(owing.length > 3 ? [...owing.slice(0, 3), "others"] : owing)}` : "Waiting";
}

/** How it ended, where no pair says so. */
function ending(record) {
  const { state, winner, success, difficulty } = record;
  if (record.undone) return "Undone by a GM";
  if (state in ENDINGS) return !pairsOf(record).some(({ ended }) => ended) && ENDINGS[state];
  if (winner) return `${winner} wins`;
  return success != null && `${success ? "Success" : "Failure"}, against ${difficulty}`;
}
