"""Reach and work the cards of a running lesson with keys alone."""

from playwright.sync_api import expect

# A group of radio buttons is one stop, and the arrow keys move within it.
CONTROLS = (
    ".ba-card :is(.noUi-handle, .widget-readout, .widget-radio-box, button, select, summary, "
    "a[href], textarea, input:not([type=radio])):not(:disabled):visible"
)
_DRAWING = "card => [...card.querySelectorAll('.ba-sentence, .ba-picture')].map(p => p.innerHTML)"


def missed_by_tab(page):
    """Tab from the first cell to the end of the lesson. Gives the controls that were passed by."""
    page.locator(".jp-Cell").first.focus()
    page.evaluate(
        """() => {
            window.stops = new Set();
            addEventListener("focusin", event => stops.add(event.target));
        }"""
    )
    for _ in range(1000):
        page.keyboard.press("Tab")
        if not page.evaluate("() => !!document.activeElement.closest('.jp-Notebook')"):
            break
    else:
        raise AssertionError("Tab never leaves the lesson.")
    assert page.locator(CONTROLS).count()
    return page.locator(CONTROLS).evaluate_all(
        """controls => controls
            .filter(control => ![...stops].some(stop => control.contains(stop)))
            .map(control => control.outerHTML.slice(0, 160))"""
    )


def work_every_control(explorer):
    """Each must change what Python draws, while the sentence stays in one live region."""
    region = explorer.locator(".ba-sentence[role=status]").element_handle()
    place = region.bounding_box()["y"] - explorer.bounding_box()["y"]
    start = explorer.evaluate(_DRAWING)
    region.evaluate(
        """region => {
            region.said = new Set([region.textContent]);
            new MutationObserver(() => region.said.add(region.textContent))
                .observe(region, { childList: true, subtree: true, characterData: true });
        }"""
    )

    def changes_and_resets():
        _wait_for_drawing(explorer, start, same=False)
        assert region.evaluate("region => region.isConnected && region.role === 'status'")
        assert region.bounding_box()["y"] - explorer.bounding_box()["y"] == place
        explorer.get_by_role("button", name="Reset").press("Enter")
        _wait_for_drawing(explorer, start, same=True)

    for slider in explorer.locator(".widget-slider").all():
        handle, box = slider.get_by_role("slider"), slider.get_by_role("textbox")
        at_top = handle.evaluate("handle => +handle.ariaValueNow >= +handle.ariaValueMax")
        before = box.text_content()
        handle.press("ArrowLeft" if at_top else "ArrowRight")
        expect(box).not_to_have_text(before)
        moved = box.text_content()
        changes_and_resets()
        box.press("ControlOrMeta+a")
        box.press_sequentially(moved)
        box.press("Enter")
        expect(box).to_have_text(moved)
        changes_and_resets()
    for group in explorer.get_by_role("radiogroup").all():
        # Tab lands on the chosen option, or on the first if none is chosen.
        chosen = group.get_by_role("radio", checked=True)
        (chosen if chosen.count() else group.get_by_role("radio").first).press("ArrowDown")
        changes_and_resets()
    assert region.evaluate("region => region.said.size") > 1


def work_own_file(panel):
    """The controls around the panel's explorers. It ends with the sample's report on show."""
    page, drawn = panel.page, panel.locator(".ba-explorer")
    with page.expect_file_chooser():
        panel.get_by_role("button", name="Upload a file").press("Enter")
    panel.get_by_role("button", name="Open").press("Enter")
    expect(panel.get_by_role("status").first).to_contain_text("Type the path")
    panel.get_by_role("textbox", name="path").press_sequentially("absent.csv\n")
    expect(panel.get_by_role("status").first).to_contain_text("absent.csv")
    panel.get_by_role("button", name="Use the sample").press("Enter")
    expect(drawn.first).to_be_visible()

    def redraws(control, keys):
        outgoing = drawn.first.element_handle()
        for key in keys:
            control.press(key)
        page.wait_for_function("explorer => !explorer.isConnected", arg=outgoing)

    for box in panel.locator(".ba-stage .ba-controls input[type=text]:visible").all():
        redraws(box, ["End", "1", "Enter"])
    redraws(panel.get_by_role("combobox", name="Group"), ["o"])  # Organisation type
    redraws(panel.get_by_role("radio", name="A score"), ["ArrowUp"])
    panel.get_by_role("button", name="Use the sample").press("Enter")
    expect(panel.get_by_role("radio", name="A score")).to_be_checked()
    with page.expect_download():
        panel.get_by_role("button", name="download the report").press("Enter")


def open_every_fold(card):
    for fold in card.locator("details").all():
        fold.locator("summary").press("Enter")
        expect(fold).to_have_attribute("open", "")


def _wait_for_drawing(explorer, drawing, *, same):
    explorer.page.wait_for_function(
        f"([card, drawing, same]) => (String(({_DRAWING})(card)) === String(drawing)) === same",
        arg=[explorer.element_handle(), drawing, same],
        timeout=20_000,
    )
