// The system's choice of light or dark, until the player picks the other.

import { thisBrowser } from "./storage.js";

const root = document.documentElement;
root.dataset.theme = thisBrowser.get("theme") ?? "";

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#theme")) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = next === system ? "" : next;
  thisBrowser.set("theme", root.dataset.theme);
});
