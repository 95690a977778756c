// ipywidgets names no slider or group of options, and announces no change. This adds both.
const card = this.closest(".ba-card");
if (card && !card.dataset.accessible) {
  card.dataset.accessible = "yes";
  const annotate = () => {
    for (const region of card.querySelectorAll(".ba-live:not([role])")) {
      region.setAttribute("role", "status");
    }
    for (const control of card.querySelectorAll(".ba-control")) {
      const name = control.querySelector(".ba-label")?.textContent.trim() ?? "";
      const inputs = ".noUi-handle, .widget-readout, .widget-radio-box, select, input[type=text], input[type=number]";
      for (const input of control.querySelectorAll(inputs)) {
        input.setAttribute("aria-label", name);
        if (input.matches(".widget-readout")) input.setAttribute("role", "textbox");
        if (input.matches(".widget-radio-box")) input.setAttribute("role", "radiogroup");
      }
    }
    // Without a shared name, an arrow key runs off the last option and answers the next question.
    for (const group of card.querySelectorAll(".widget-radio-box")) {
      group.dataset.name ??= `ba-${Math.random()}`;
      for (const option of group.querySelectorAll("input")) option.name = group.dataset.name;
    }
  };
  annotate();
  new MutationObserver(annotate).observe(card, { childList: true, subtree: true });
  // Locking in a prediction disables its button, which would drop the focus out of the card.
  let pressed = false;
  card.addEventListener("click", (event) => { pressed = !!event.target.closest("button"); });
  new MutationObserver(() => {
    const fold = pressed && card.querySelector(".ba-reply summary");
    const focus = document.activeElement;
    if (fold && (card.contains(focus) || focus.contains(card))) fold.focus({ preventScroll: true });
    if (fold) pressed = false;
  }).observe(card, { childList: true, subtree: true });
  // Otherwise JupyterLab takes plain keys as commands: an arrow leaves the cell, x cuts it.
  card.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
    if (!command && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
  });
}
