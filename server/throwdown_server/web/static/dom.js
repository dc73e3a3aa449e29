export const byId = (id) => document.getElementById(id);

/** An element. Children that are strings become text, and `false` or `null` ones are left out. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

/** The only place where a string becomes markup. The host escaped all that players wrote in it. */
export function lineOf({ kind, html }) {
  const line = el("div", { class: `line ${kind}` });
  line.innerHTML = html;
  return line;
}
