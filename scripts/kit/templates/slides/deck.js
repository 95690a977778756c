// Starts reveal.js, which the page has already loaded along with its notes plug-in.
const { Reveal, RevealNotes } = /** @type {any} */ (window);
const asked = new URLSearchParams(location.search);

if (asked.has("short")) {
  for (const slide of document.querySelectorAll(".slides > :not([data-short])")) slide.remove();
}

/** @param {number} lesson */
function jumpTo(lesson) {
  Reveal.slide(Reveal.getSlides().indexOf(document.querySelector(`[data-lesson="${lesson}"]`)));
}

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  hash: true,
  hashOneBasedIndex: true,
  transition: "none",
  navigationMode: "linear",
  controlsTutorial: false,
  slideNumber: "c/t",
  scrollActivationWidth: 0,
  showNotes: asked.has("with-notes") && !asked.has("receiver") && (!asked.has("print-pdf") || "separate-page"),
  keyboard: Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [String(n).charCodeAt(0), () => jumpTo(n)])),
  plugins: [RevealNotes],
});

// A clicker sends these keys, and should turn the slide even while a slider has the focus.
addEventListener(
  "keydown",
  (event) => {
    if (!["PageUp", "PageDown"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    Reveal[event.key === "PageUp" ? "prev" : "next"]();
  },
  true,
);
