const panel = this.closest(".ba-own-file");
if (panel && !panel.dataset.ready) {
  panel.dataset.ready = "yes";

  // Too large a message closes the connection, so the kernel gets the file's name alone.
  const holdBackLargeFile = (event) => {
    const [file] = event.target.files;
    if (file?.size > {{ most }}) {
      event.stopImmediatePropagation();
      const box = panel.querySelector(".ba-too-large input");
      box.value = file.name;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
  // The upload button's file input is not in the page. It can be reached only as it is clicked.
  const watchNextInput = () => {
    const inputs = HTMLInputElement.prototype;
    inputs.click = function () {
      delete inputs.click;
      this.addEventListener("change", holdBackLargeFile, true);
      this.click();
    };
    setTimeout(() => delete inputs.click);
  };

  // Only a press of the button downloads, and never a redrawing of the page.
  let wanted = false;
  panel.addEventListener("click", (event) => {
    if (event.target.closest(".widget-upload")) watchNextInput();
    if (event.target.closest(".ba-make")) wanted = true;
  }, true);
  new MutationObserver(() => {
    const link = panel.querySelector(".ba-download:not([data-seen])");
    if (!link) return;
    link.dataset.seen = "yes";
    if (wanted) link.click();
    wanted = false;
  }).observe(panel, { childList: true, subtree: true });
}
