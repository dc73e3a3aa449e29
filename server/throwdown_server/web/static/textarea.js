// What the editor and the command line share.

export const touch = matchMedia("(pointer: coarse)");

export function fit(field) {
  field.style.height = "auto";
  if (field.value) field.style.height = `${field.scrollHeight}px`;
}

/** A phone has no Shift+Enter, so there Enter makes a new line unless `onTouch`. */
export function sendsOnEnter(field, { onTouch }) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.shiftKey || event.altKey) return;
    if (touch.matches && !(onTouch || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    field.form.requestSubmit();
  });
}
