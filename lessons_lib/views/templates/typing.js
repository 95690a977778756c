// Typing into a card should do what people expect.
const typedIn = this.closest(".ba-card");
if (typedIn && !typedIn.dataset.typing) {
  typedIn.dataset.typing = "yes";
  // Clicking a slider's number selects it, or the new digits would join the old ones.
  const selectReadout = ({ target }) => {
    if (target.matches(".widget-readout")) getSelection().selectAllChildren(target);
  };
  typedIn.addEventListener("focusin", selectReadout);
  typedIn.addEventListener("click", selectReadout);
  // ipywidgets stops reading a number at a comma, so 0,38 would be 0 and 2,000 would be 2.
  const readCommas = ({ target, key }) => {
    if (!target.matches(".widget-readout") || (key && key !== "Enter")) return;
    const text = target.textContent.trim();
    const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
    if (text.includes(",")) target.textContent = text.replaceAll(",", grouped ? "" : ".");
  };
  typedIn.addEventListener("keydown", readCommas, true);
  typedIn.addEventListener("blur", readCommas, true);
  // A reply is about the last answer, so it steps aside while the next is being typed.
  const showReply = (shown) => ({ target, key }) => {
    const reply = typedIn.querySelector(".ba-reply");
    if (reply && target.type === "text" && (!key || key === "Enter")) {
      reply.style.visibility = shown ? "" : "hidden";
    }
  };
  typedIn.addEventListener("input", showReply(false));
  typedIn.addEventListener("keydown", showReply(true), true);
  typedIn.addEventListener("focusout", showReply(true));
}
