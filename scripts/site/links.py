"""Check the built pages, since Sphinx sees no link inside raw HTML."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


def broken_links(site: Path) -> list[str]:
    """Each link to a missing file or anchor, and each thing loaded from another host."""
    site = site.resolve()
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}
    anchors = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    faults = []
    for path, page in sorted(pages.items()):
        for tag in page.select("[href], [src]"):
            link = str(tag.get("href") or tag.get("src") or "")
            address = urlsplit(link)
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            if address.scheme or address.netloc:
                if tag.name == "a" or address.scheme == "data":
                    continue
                fault = "is loaded from another host"
            elif not (target.is_relative_to(site) and target.is_file()):
                fault = "is not a file of the site"
            elif address.fragment and unquote(address.fragment) not in anchors.get(target, ()):
                fault = "names no anchor of that page"
            else:
                continue
            faults.append(f"{path.relative_to(site).as_posix()}: {link} {fault}.")
    return faults
