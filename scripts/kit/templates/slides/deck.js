const asked = new URLSearchParams(location.search);
if (asked.has("short")) {
  document.querySelectorAll(".page:not([data-short])").forEach((page) => page.remove());
}
const pages = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".page")]);
const help = /** @type {HTMLDialogElement} */ (find("dialog"));
let current = 0;
/** @type {Window | null} */
let partner = asked.has("speaker") ? window.opener : null;

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The deck has no ${selector}`);
  return element;
}

/** @param {number} index */
function show(index, { tell = true } = {}) {
  current = Math.min(Math.max(index, 0), pages.length - 1);
  pages.forEach((page, place) => page.classList.toggle("current", place === current));
  // A screen reader follows the focus, and a reload follows the address.
  pages[current].focus({ preventScroll: true });
  history.replaceState(null, "", `#${current + 1}`);
  // Files on disk have no origin to name, and a slide's number is no secret.
  if (tell) partner?.postMessage(current, "*");
}

function followAddress() {
  show((parseInt(location.hash.slice(1), 10) || 1) - 1);
}

function fit() {
  document.body.style.setProperty("--fit", String(Math.min(innerWidth / 1280, innerHeight / 720)));
}

function openNotesWindow() {
  const address = `?speaker&notes${asked.has("short") ? "&short" : ""}#${current + 1}`;
  partner = window.open(address, "speaker", "width=1100,height=640");
}

const on = () => show(current + 1);
const back = () => show(current - 1);
/** @type {Record<string, () => unknown>} */
const keys = {
  arrowright: on, arrowdown: on, pagedown: on, " ": on,
  arrowleft: back, arrowup: back, pageup: back,
  home: () => show(0),
  end: () => show(pages.length - 1),
  n: () => document.body.classList.toggle("notes"),
  s: () => asked.has("speaker") || openNotesWindow(),
  f: () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  "?": () => help.showModal(),
};
pages.forEach((page, place) => {
  if (page.dataset.lesson) keys[page.dataset.lesson] ??= () => show(place);
  page.tabIndex = -1;
  find(".count", page).textContent = `${place + 1} / ${pages.length}`;
});

addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!action || help.open || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
addEventListener("message", (event) => {
  if (partner && event.source === partner && Number.isInteger(event.data)) show(event.data, { tell: false });
});
addEventListener("hashchange", followAddress);
addEventListener("resize", fit);
find("#on").addEventListener("click", on);
find("#back").addEventListener("click", back);
find("#help").addEventListener("click", keys["?"]);

document.body.classList.add("running");
document.body.classList.toggle("notes", asked.has("notes"));
fit();
followAddress();
