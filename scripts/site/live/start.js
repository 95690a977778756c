// Runs before the lesson is drawn. It is no module, since a page opened from disk can load none.
// The state that it sets tells lesson.css which parts to show.
{
  const page = document.documentElement;
  const settings = JSON.parse(document.currentScript?.dataset.settings ?? "");
  // The slides' notes window shows two copies of the deck, marked "receiver". They need no Python.
  if (location.protocol === "file:" || new URLSearchParams(location.search).has("receiver")) {
    page.dataset.python = "from-disk";
  } else {
    page.dataset.python = "starting";
    import("./page.js")
      .then(({ start }) => start(settings))
      .catch((error) => {
        page.dataset.python = "failed";
        console.error(error);
      });
  }
}
