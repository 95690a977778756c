"""axe-core, with every rule left as its makers set it."""

from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def violations(page, scope="html"):
    """The serious and critical ones inside `scope`, a line for each element."""
    if not page.evaluate("() => 'axe' in window"):
        assert SCRIPT.exists(), "axe-core is missing. Run: npm install"
        page.evaluate(SCRIPT.read_text(encoding="utf-8") + ";null")
    faults, unseen = page.evaluate(
        """async scope => {
            const options = { elementRef: true, selectors: false };
            const { violations, passes } = await axe.run(scope, options);
            const judged = [...violations, ...passes]
                .filter(rule => rule.id === "color-contrast")
                .flatMap(rule => rule.nodes.map(node => node.element));
            const start = element => element.outerHTML.slice(0, 160);
            return [
                violations.flatMap(rule => rule.nodes
                    .filter(node => ["serious", "critical"].includes(node.impact))
                    .map(node => `${rule.id}: ${start(node.element)} ${node.failureSummary}`)),
                [...document.querySelectorAll(scope)]
                    .filter(part => !judged.some(text => part.contains(text)))
                    .map(start),
            ];
        }""",
        scope,
    )
    # Text that axe-core takes to be hidden would pass unseen.
    assert not unseen, f"axe-core judged the contrast of no text in: {unseen}"
    return [" ".join(fault.split()) for fault in faults]


def unfold(page, scope="html"):
    page.locator(f":is({scope}) details").evaluate_all("all => all.forEach(d => d.open = true)")


def assert_none(found):
    """`found` maps each state of a page to its faults. All of them are told at once."""
    faults = [f"{state}: {fault}" for state, faults in found.items() for fault in faults]
    assert not faults, "\n".join(faults)
