// Runs before the lesson is drawn. It is no module, since a page opened from disk can load none.
// The state that it sets tells lesson.css which parts to show.
{
  const page = document.documentElement;
  const settings = JSON.parse(document.currentScript?.dataset.settings ?? "");
  if (location.protocol === "file:") {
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
