// A prompt's answers as buttons: six hands for each throw, and a plain one for anything else.

import { el } from "./dom.js";
import { hand } from "./pieces.js";

const THROW = /^(\+throw .*)([0-5])$/;

export function answers(offered) {
  const groups = Map.groupBy(offered, ({ command }) => command.match(THROW)?.[1] ?? "");
  const others = groups.get("") ?? [];
  groups.delete("");
  const plain = others.map(({ label, command }) => el("button", { class: "button", "data-command": command }, label));
  return (
    offered.length > 0 &&
    el("footer", {}, [...groups.values()].map(fingers), plain.length > 0 && el("div", { class: "others" }, plain))
  );
}

function fingers(six) {
  const whom = six[0].label.slice(1).trim();
  const buttons = six.map(({ label, command }) => {
    const count = command.at(-1);
    return el("button", { "data-command": command, "aria-label": `Throw ${label}` }, hand(count), count);
  });
  return el("div", { class: "fingers" }, whom && el("p", { class: "label" }, whom), buttons);
}
