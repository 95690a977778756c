// The lines at the bottom of the window, which tell of Python and of the browser's storage.

import { find } from "./find.js";

export class Line {
  /** @param {string} id */
  constructor(id) {
    this.element = find(document, `#${id}`, HTMLElement);
    this.words = find(this.element, "span", HTMLElement);
    this.button = find(this.element, "button", HTMLButtonElement);
  }

  /**
   * @param {string} words With none, the line goes away.
   * @param {() => void} [onPress] With none, so does its button.
   */
  say(words, onPress) {
    this.words.textContent = words;
    this.button.hidden = !(words && onPress);
    this.button.onclick = onPress ?? null;
  }
}
