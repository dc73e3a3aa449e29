// A draft is kept with the revision that it began from, or saving it days later would undo newer edits.

const revision = document.querySelector("textarea[name=revision]");
revision?.form.elements.text.addEventListener("input", () => {
  revision.dispatchEvent(new Event("input", { bubbles: true }));
});
