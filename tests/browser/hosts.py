"""JupyterLab and the site, behind one face, so that a test can be run on both."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.axe import violations

expect.set_options(timeout=30_000)


class InJupyter:
    name = "jupyter"
    ours = ".jp-OutputArea-output:is(.jp-RenderedHTML, :has(.ba-card))"
    lesson_area = ".jp-Notebook"

    def __init__(self, lab):
        self.lab, self.address = lab, lab.address
        shutil.rmtree(lab.folder / ".progress", ignore_errors=True)

    @contextmanager
    def live(self, path, **size):
        """Each time with a new kernel, as on another day."""
        with self.lab.open(path.name, **size) as opened:
            opened.run_all()
            yield opened

    def scan(self, page):
        """axe-core skips what it cannot see: cells out of view, and all in a body of no height."""
        size = page.viewport_size
        page.add_style_tag(
            content="html, body { height: 100% } "
            ".jp-Cell { content-visibility: visible !important }"
        )
        height = page.locator(".jp-WindowedPanel-viewport").evaluate("cells => cells.offsetHeight")
        page.set_viewport_size(size | {"height": height + size["height"]})
        page.locator(".jp-Cell").first.scroll_into_view_if_needed()
        expect(page.locator(".jp-Cell").last).to_be_in_viewport()
        found = violations(page, self.ours)
        page.set_viewport_size(size)
        return found

    @contextmanager
    def in_the_dark(self, opened):
        self._use_theme(opened, "JupyterLab Dark")
        try:
            yield
        finally:
            # The server remembers the theme, and other tests share the server.
            self._use_theme(opened, "JupyterLab Light")

    def _use_theme(self, opened, theme):
        opened.command("apputils:change-theme", theme=theme)
        expect(opened.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        opened.page.wait_for_selector("#jupyterlab-splash", state="detached")


class OnTheSite:
    name = "site"
    ours = lesson_area = "article"

    def __init__(self, site, visitor):
        self.site, self.visitor, self.address = site, visitor, site.server.address

    @contextmanager
    def live(self, path, *, width=1280, height=900):
        with self.visitor.new_page() as page:
            page.set_viewport_size({"width": width, "height": height})
            yield self.site.visit(page, path.name)

    def scan(self, page):
        return violations(page, self.ours)

    @contextmanager
    def in_the_dark(self, opened):
        opened.page.emulate_media(color_scheme="dark")
        yield
        opened.page.emulate_media(color_scheme="light")
