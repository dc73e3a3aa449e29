// One scrolling transcript. It follows new lines, unless the reader has gone back.

import { el } from "./dom.js";

const BLOCK_LINES = 100;
const MOST_BLOCKS = 200;

export class Pane {
  following = true;
  #content = el("div");
  #top = 0;

  constructor(onScroll) {
    const pane = el("section", { class: "pane", tabindex: 0, hidden: "" }, this.#content);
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
    resizes.observe(this.#content);
  }

  add(line) {
    let block = this.#content.lastElementChild;
    if (!block || block.childElementCount >= BLOCK_LINES) {
      block?.previousElementSibling?.classList.add("full");
      block = this.#content.appendChild(el("div", { class: "block" }));
      if (this.#content.childElementCount > MOST_BLOCKS) this.#content.firstElementChild.remove();
    }
    block.append(line);
  }

  toLatest() {
    this.following = true;
    this.element.scrollTop = this.element.scrollHeight;
    this.#top = this.element.scrollTop;
  }
}
