"""Build the site in build/site.

uv run python -m scripts.site [--serve]
"""

import argparse
import shutil
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from scripts.binder_link import ROOT, remote_address
from scripts.kit import KitError
from scripts.site.building import build
from scripts.site.errors import SiteError
from scripts.site.serving import Server

SITE = ROOT / "build" / "site"
# A browser keeps progress by address, so the port stays the same from one day to the next.
PORT = 8192


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.site", description="Build the site.")
    parser.add_argument("--serve", action="store_true", help="then open it in your browser")
    parser.add_argument("--port", type=int, default=PORT, help="for --serve (default: %(default)s)")
    parser.add_argument("--answer-key", action="store_true", help="publish the answer key too")
    options = parser.parse_args()
    server = _listening(options.port) if options.serve else None
    print("Building the site. The first build downloads about 15 MB.", flush=True)
    with TemporaryDirectory() as scratch:
        try:
            build(Path(scratch, "site"), remote_address(ROOT), answer_key=options.answer_key)
        except (SiteError, KitError) as error:
            sys.exit(str(error))
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.copytree(Path(scratch, "site"), SITE)
    if server is None:
        print("It is in build/site. Add --serve to open it, or copy it to any static host.")
        return
    print(f"The course is at {server.address} until you press Ctrl+C.", flush=True)
    with server, suppress(KeyboardInterrupt):
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()


def _listening(port: int) -> Server:
    try:
        return Server(SITE, port)
    except (OSError, OverflowError) as error:
        sys.exit(
            f"Cannot use port {port}: {error}. If the site is already being served, stop that "
            "first. Otherwise choose another with --port."
        )


if __name__ == "__main__":
    main()
