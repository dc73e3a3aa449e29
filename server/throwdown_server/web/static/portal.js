// What script adds to the portal's forms: drafts that survive, and a question before a drastic step.

import { thisBrowser, thisTab } from "./storage.js";

const character = document.querySelector(".masthead").dataset.character;
const DRAFT = "form-draft:";

/** A draft belongs to one character, one form and one field, on whichever page that form is. */
const keyOf = (box) => `${DRAFT}${character}:${box.form.getAttribute("id")}:${box.name}`;
const boxesIn = (part) => (character ? [...part.querySelectorAll("form[method=post] textarea[name]")] : []);

function keep(box) {
  thisBrowser.set(keyOf(box), box.value.trim() ? box.value : null);
}

export function restoreDrafts(part) {
  for (const box of boxesIn(part)) {
    if (box.form.hasAttribute("data-returned")) keep(box);
    else if (thisBrowser.get(keyOf(box))) {
      box.value = thisBrowser.get(keyOf(box));
      box.closest("details")?.setAttribute("open", "");
    }
  }
}

// A draft goes only once the game has said that it took the form, and only if nobody has added to it since.
const sent = thisTab.get("form-sent");
if (sent && sent.once === document.querySelector("main").dataset.done) {
  for (const [key, text] of sent.drafts) if (thisBrowser.get(key) === text) thisBrowser.set(key, null);
  thisTab.set("form-sent", null);
}
restoreDrafts(document);
for (const form of document.querySelectorAll("details form[data-returned]")) form.closest("details").open = true;

document.addEventListener("input", ({ target }) => boxesIn(document).includes(target) && keep(target));

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  const drafts = boxesIn(document).filter((box) => box.form === form).map((box) => [keyOf(box), box.value]);
  thisTab.set("form-sent", { once: form.elements._once?.value, drafts });
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) target.form?.requestSubmit();
  if (key === "Escape") document.querySelector(".whoami")?.removeAttribute("open");
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".whoami")) document.querySelector(".whoami")?.removeAttribute("open");
});
