// One scrolling transcript. It follows new lines, unless the reader has gone back.

import { el } from "./dom.js";

const LEAF_LINES = 100;
const MOST_LEAVES = 200;

export class Pane {
  following = true;
  #book = el("div");
  #top = 0;

  constructor(name, onScroll) {
    const pane = el("section", { class: "pane", tabindex: 0, "aria-label": name, hidden: "" }, this.#book);
    this.element = pane;
    pane.addEventListener("scroll", () => {
      if (pane.scrollHeight - pane.scrollTop - pane.clientHeight < 40) this.following = true;
      else if (pane.scrollTop < this.#top) this.following = false;
      this.#top = pane.scrollTop;
      onScroll();
    });
    // Once a frame at most, however many lines came.
    const resizes = new ResizeObserver(() => this.following && this.toLatest());
    resizes.observe(pane);
    resizes.observe(this.#book);
  }

  add(line) {
    let leaf = this.#book.lastElementChild;
    if (!leaf || leaf.childElementCount >= LEAF_LINES) {
      leaf?.previousElementSibling?.classList.add("full");
      leaf = this.#book.appendChild(el("div", { class: "leaf" }));
      if (this.#book.childElementCount > MOST_LEAVES) this.#book.firstElementChild.remove();
    }
    leaf.append(line);
  }

  isEmpty() {
    return !this.#book.firstChild;
  }

  toLatest() {
    this.following = true;
    this.element.scrollTop = this.element.scrollHeight;
    this.#top = this.element.scrollTop;
  }
}
