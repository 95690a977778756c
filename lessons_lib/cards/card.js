// Shows any card. Python draws the HTML and makes every decision. This module sends it what the
// learner does, one message at a time, and fits each reply into the page.

/** @typedef {{name: string, value: string, more?: boolean}} Message */
/** @typedef {{name: string, type: string, text: string}} Download */
/** @typedef {{html?: string, failure?: string, download?: Download}} Reply */
/** @typedef {(message: Message, content?: ArrayBuffer) => Promise<Reply>} Send */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const FIELDS = "input, select, textarea";
const TYPED = "input[type=text], textarea";
const PATIENCE_MS = 2500;

/**
 * Bring to life the card whose HTML is in `element`.
 * @param {HTMLElement} element
 * @param {Send} send
 * @param {string} [whenSlow] What to say if a move gets no reply for a while.
 */
export function mount(element, send, whenSlow = "") {
  /** @type {{message: Message, read?: () => Promise<ArrayBuffer>}[]} */
  const queue = [];
  /** Boxes with typing that has not been sent. @type {Set<Element>} */
  const edited = new Set();
  /** Settles when the button being pressed is let go. */
  let released = Promise.resolve();
  let sending = false;
  let hostNotice = "";
  let slowTimer = 0;

  /** @param {string} text */
  function notice(text) {
    const slot = element.querySelector(".ba-notice");
    if (slot && (text || slot.textContent === hostNotice)) slot.textContent = text;
    hostNotice = text;
  }

  /** @param {string} html */
  function show(html) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    patchChildren(element, fresh.content);
    for (const field of /** @type {NodeListOf<Field>} */ (element.querySelectorAll(FIELDS))) {
      const overtaken = queue.some(({ message }) => message.name === field.name);
      if (!overtaken && !edited.has(field)) takeDrawnValue(field);
    }
    if (focused && (!focused.isConnected || focused.matches(":disabled"))) {
      const next = element.querySelector("[data-focus], .ba-reply summary");
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    }
    element.classList.toggle("ba-typing", edited.size > 0);
    if (hostNotice) notice(hostNotice);
  }

  /**
   * @param {Message} message
   * @param {{read?: () => Promise<ArrayBuffer>, merge?: boolean}} [how] `merge` drops a move that this one overtakes.
   */
  function post(message, { read, merge } = {}) {
    if (merge && queue.at(-1)?.message.name === message.name) queue.pop();
    queue.push({ message, read });
    if (message.name && whenSlow) slowTimer ||= window.setTimeout(notice, PATIENCE_MS, whenSlow);
    if (!sending) void drain();
  }

  async function drain() {
    sending = true;
    element.setAttribute("aria-busy", "true");
    for (let next; (next = queue.shift()); ) {
      /** @type {Reply} */
      let reply;
      try {
        reply = await (next.read ? send(next.message, await next.read()) : send(next.message));
      } catch (error) {
        reply = { failure: error instanceof Error ? error.message : String(error) };
      }
      clearTimeout(slowTimer);
      slowTimer = 0;
      notice(reply.failure ?? "");
      if (reply.download) save(reply.download);
      // Redrawing could move a button from under the finger, and the press would be lost.
      await released;
      const screen = element.querySelector("[data-screen]");
      if (reply.html) show(reply.html);
      if (next.message.name && !screen?.isConnected) goToScreen(element);
    }
    element.removeAttribute("aria-busy");
    sending = false;
  }

  /** @param {Field} field */
  function commit(field) {
    if (edited.delete(field)) post({ name: field.name, value: field.value });
  }

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {string} selector
   * @param {(target: HTMLInputElement, event: HTMLElementEventMap[Type]) => void} listener
   */
  function on(type, selector, listener) {
    element.addEventListener(type, (event) => {
      const target = /** @type {Element} */ (event.target).closest(selector);
      if (target) listener(/** @type {HTMLInputElement} */ (target), event);
    });
  }

  on("input", "[type=range]", ({ name, value }) => post({ name, value }, { merge: true }));
  on("input", TYPED, (field) => {
    edited.add(field);
    element.classList.add("ba-typing");
  });
  on("focusout", TYPED, commit);
  on("change", "select, [type=radio]", ({ name, value }) => post({ name, value }));
  on("change", "[type=checkbox]", ({ name, checked }) => post({ name, value: checked ? "1" : "" }));
  on("change", "[type=file]", (input) => {
    const files = [...(input.files ?? [])];
    for (const file of files) {
      const enough = file.slice(0, Number(input.dataset.mostBytes) + 1);
      // Among many, one that cannot be read goes as empty, so that the card lists it with the rest.
      const read = () =>
        enough.arrayBuffer().catch((error) => (input.multiple ? new ArrayBuffer(0) : Promise.reject(error)));
      post({ name: input.name, value: file.name, more: file !== files.at(-1) }, { read });
    }
    // Cleared, because a browser reports no change when the same file is chosen again.
    input.value = "";
  });
  on("click", "button[name]", ({ name, value }) => {
    // Not every browser takes the focus out of a box when a button is tapped.
    for (const field of edited) commit(/** @type {Field} */ (field));
    post({ name, value });
  });
  /** @param {EventTarget | null} fold */
  function reportIfOpen(fold) {
    const name = fold instanceof HTMLDetailsElement && fold.open && fold.dataset.name;
    if (name) post({ name, value: "" });
  }
  // This event does not bubble.
  element.addEventListener("toggle", ({ target }) => reportIfOpen(target), true);
  on("submit", "form", (_, event) => event.preventDefault());
  on("pointerdown", "[type=range]", (slider) => slider.focus({ preventScroll: true }));
  on("pointerdown", "button, label, summary, a", () => {
    released = new Promise((resolve) => {
      const done = new AbortController();
      for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
        const finish = () => {
          done.abort();
          setTimeout(resolve);
        };
        window.addEventListener(type, finish, { signal: done.signal });
      }
    });
  });
  // New digits should replace a slider's number, and not join it.
  on("focusin", ".ba-slider [type=text]", (box) => box.select());
  on("keydown", ".ba-card", (_, event) => {
    if (isShortcut(event)) return;
    // Jupyter would take plain keys as commands: Left folds a section, and x cuts the cell.
    event.stopPropagation();
    const box = event.target;
    if (event.key === "Enter" && box instanceof HTMLInputElement && box.type === "text") {
      commit(box);
      if (box.dataset.enter) post({ name: box.dataset.enter, value: "" });
      else box.select();
    }
  });

  const greet = () => post({ name: "", value: "" }, { merge: true });
  // The learner may have opened an answer or moved a control before this module arrived.
  element.querySelectorAll("details").forEach(reportIfOpen);
  greet();
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (element.querySelectorAll("input"))) {
    const moved = field.type === "radio" ? field.checked && !field.defaultChecked : field.value !== field.defaultValue;
    if (moved && field === document.activeElement && field.matches(TYPED)) edited.add(field);
    else if (moved && field.type !== "file") post({ name: field.name, value: field.value });
  }
  return { greet, notice, show };
}

/**
 * Change `old`'s children to match `fresh`'s, keeping the elements that stay. That keeps the
 * focus, a drag, an open hint, and the regions that a screen reader is listening to.
 * @param {Node} old
 * @param {Node} fresh
 */
function patchChildren(old, fresh) {
  let cursor = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    let match = cursor;
    if (keyOf(wanted)) while (match && keyOf(match) !== keyOf(wanted)) match = match.nextSibling;
    if (match?.nodeName !== wanted.nodeName || keyOf(match) !== keyOf(wanted)) {
      old.insertBefore(wanted, cursor);
      continue;
    }
    while (cursor !== match) {
      const gone = cursor;
      cursor = cursor?.nextSibling ?? null;
      gone?.remove();
    }
    cursor = match.nextSibling;
    if (!match.isEqualNode(wanted)) patch(match, wanted);
  }
  while (cursor?.nextSibling) cursor.nextSibling.remove();
  cursor?.remove();
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

/**
 * An element that comes and goes, or has such neighbours, is told apart by `data-key` or `name`.
 * @param {Node} node
 */
function keyOf(node) {
  return node instanceof Element ? (node.getAttribute("data-key") ?? node.getAttribute("name")) : null;
}

/**
 * Copy the value from the HTML: an input that has been used ignores its `value` attribute.
 * @param {Field} field
 */
function takeDrawnValue(field) {
  if (field instanceof HTMLSelectElement) {
    const drawn = Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
    if (field.selectedIndex !== drawn) field.selectedIndex = drawn;
  } else if (field instanceof HTMLInputElement && ["radio", "checkbox"].includes(field.type)) {
    field.checked = field.defaultChecked;
  } else if (field.type !== "file" && field.value !== field.defaultValue) {
    field.value = field.defaultValue;
  }
}

/**
 * A move that replaces a card's whole screen takes the learner to the start of the new one.
 * @param {HTMLElement} element
 */
function goToScreen(element) {
  const start = element.querySelector("[data-screen]");
  if (!(start instanceof HTMLElement)) return;
  start.focus({ preventScroll: true });
  start.scrollIntoView({ block: "start" });
}

/**
 * A key that belongs to the page around the card.
 * @param {KeyboardEvent} event
 */
function isShortcut({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  return ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
}

/** @param {Download} download */
function save({ name, type, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The rest is the host in Jupyter. anywidget takes a single module, so it shares this file.

/**
 * @typedef {object} Model The part of anywidget's model that is used here.
 * @property {(name: "first_html") => string} get
 * @property {(content: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (reply: Reply & {id?: string}) => void) => void} on
 */

// Jupyter drops the connection on a message over 10 MiB.
const PIECE_BYTES = 4_000_000;
const RUN_AGAIN = "choose Kernel ▸ Restart Kernel and Run All Cells. Your answers are kept.";
const STOPPED = `Python has stopped. To carry on, ${RUN_AGAIN}`;
const SLOW = `Waiting for Python. If nothing happens, it has stopped: ${RUN_AGAIN}`;

export default {
  /** @param {{model: Model, el: HTMLElement}} view */
  render({ model, el }) {
    /** @type {Map<string, (reply: Reply) => void>} */
    const waiting = new Map();

    /** @type {(content: object, buffers?: ArrayBuffer[]) => Promise<Reply>} */
    const ask = (content, buffers) =>
      new Promise((resolve) => {
        const id = String(Math.random());
        waiting.set(id, resolve);
        try {
          model.send({ ...content, id }, undefined, buffers);
        } catch {
          resolve({ failure: STOPPED });
        }
      });

    /** @type {Send} */
    const send = async (message, content = new ArrayBuffer(0)) => {
      const pieces = Math.ceil(content.byteLength / PIECE_BYTES);
      for (let piece = 0; piece < pieces; piece++) {
        await ask({ piece }, [content.slice(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES)]);
      }
      return ask({ ...message, pieces });
    };

    el.innerHTML = model.get("first_html");
    el.classList.add("ba-in-jupyter");
    const card = mount(el, send, SLOW);
    model.on("msg:custom", ({ id = "", ...reply }) => {
      const resolve = waiting.get(id);
      waiting.delete(id);
      if (resolve) resolve(reply);
      else if (reply.html) card.show(reply.html);
    });
    model.on("comm_live_update", () => card.notice(STOPPED));
    const watcher = new IntersectionObserver((seen) => {
      if (!seen.at(-1)?.isIntersecting) return;
      // Jupyter clips a cell's output, and no control can stay pinned inside a box that clips.
      for (let box = el; box.closest(".jp-Cell") && box.parentElement; box = box.parentElement) {
        box.style.setProperty("overflow", "visible", "important");
      }
      // Another lesson's tab may have changed the progress while this card was out of sight.
      card.greet();
    });
    watcher.observe(el);
    // Notebook 7 takes a key before the card can stop it, unless the input has this attribute.
    /** @param {KeyboardEvent} event */
    const claim = (event) => {
      if (!(event.target instanceof Element && el.contains(event.target))) return;
      event.target.toggleAttribute("data-lm-suppress-shortcuts", !isShortcut(event));
    };
    window.addEventListener("keydown", claim, true);
    return () => {
      watcher.disconnect();
      window.removeEventListener("keydown", claim, true);
    };
  },
};
