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
  // FileUpload keeps its file input out of the page. It can be reached only as it is clicked.
  const chooseFile = () => {
    HTMLInputElement.prototype.click = function () {
      this.addEventListener("change", holdBackLargeFile, true);
      HTMLElement.prototype.click.call(this);
    };
    panel.querySelector(".widget-upload").click();
    delete HTMLInputElement.prototype.click;
  };

  // Only a press of the button downloads, and never a redrawing of the page.
  let wanted = false;
  panel.addEventListener("click", (event) => {
    if (event.target.closest(".ba-upload")) chooseFile();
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
