const panel = this.closest(".ba-own-file");
if (panel && !panel.dataset.ready) {
  panel.dataset.ready = "yes";

  const send = (name, text) => {
    const box = panel.querySelector(`.${name} input`);
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // With a space, so that an empty path is a change too.
  const sendPath = () => send("ba-sent-path", `${panel.querySelector(".ba-path input").value} `);
  panel.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches(".ba-path input")) sendPath();
  }, true);

  // Too large a message closes the connection, so the kernel gets the file's name alone.
  const holdBackLargeFile = (event) => {
    const [file] = event.target.files;
    if (file?.size > {{ most }}) {
      event.stopImmediatePropagation();
      send("ba-too-large", file.name);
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
    if (event.target.closest(".ba-path button")) sendPath();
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
