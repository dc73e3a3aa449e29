// Two sides facing each other: names, totals, hands, wounds and the verdict.

import { el } from "./dom.js";
import { hand, healthBar, setHealth } from "./pieces.js";

const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export function face(pair, was, record, before) {
  const verdict = verdictOf(pair);
  return [
    pair.stakes && el("p", { class: "stakes" }, pair.stakes),
    pair.defender !== undefined && el("div", { class: "face" }, [0, 1].map((end) => side(end, pair, was, record, before))),
    verdict && el("p", { class: `verdict ${verdict === verdictOf(was) ? "" : "fresh"}` }, verdict),
  ];
}

function verdictOf({ winner, call, parity, tie, won }) {
  if (parity) return `${tie ? "A tie, and " : ""}${parity}${won == null ? "" : `: the call is ${won ? "right" : "wrong"}`}`;
  return winner ? `${winner} wins` : call && `The call is ${call}`;
}

function side(end, pair, was, record, before) {
  const name = end ? pair.defender : pair.aggressor;
  const [total, thrown] = [pair.totals?.[end], pair.throws?.[end]];
  const outcome = !pair.winner ? "" : pair.winner === name ? "won" : "lost";
  const throws = pair.totals || record.test;
  if (!name && !throws) return null;
  return el(
    "div",
    { class: `side ${end ? "second" : "first"} ${outcome}` },
    el(
      "div",
      { class: "who" },
      el("h3", {}, name ?? "The house"),
      el("p", {}, note(name, total, thrown, record)),
      pair.malfunctions?.[end] && el("p", { class: "mishap" }, pair.malfunctions[end]),
      wounds(record.health?.[name], before?.health?.[name]),
    ),
    throws && el("b", { class: "total" }, thrown == null ? total != null && signed(total) : (total ?? 0) + thrown),
    throws && el("span", { class: thrown == null ? "closed" : was.throws ? "" : "fresh" }, hand(thrown ?? 0)),
  );
}

function note(name, total, thrown, { state, waiting_for: owing }) {
  if (thrown != null) return `${total == null ? "" : `${signed(total)} and `}${thrown} ${thrown === 1 ? "finger" : "fingers"}`;
  return state === "waiting" && (owing.includes(name) ? "choosing…" : "ready");
}

function wounds(now, earlier = now) {
  if (!now) return null;
  const bar = healthBar();
  setHealth(bar, earlier.hp, now.max_hp);
  requestAnimationFrame(() => setHealth(bar, now.hp, now.max_hp));
  return [bar, el("p", { class: "wound" }, `${now.hp}/${now.max_hp} HP · ${now.band}`)];
}
