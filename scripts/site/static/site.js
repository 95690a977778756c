// A browser will not let one file read another, so search shows no excerpts from disk.
// @ts-expect-error Sphinx declares it, in a script of its own.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

// Whatever scrolls sideways needs the focus, or a keyboard cannot scroll it.
addEventListener("DOMContentLoaded", () => {
  const watcher = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const box of document.querySelectorAll("article pre, .table-wrapper")) watcher.observe(box);
});

// Sphinx marks the menu's captions as headings, and gives them no level.
addEventListener("DOMContentLoaded", () => {
  for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.ariaLevel = "2";
});
