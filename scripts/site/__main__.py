"""Build the reading site in build/site.

uv run python -m scripts.site
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.binder_link import ROOT, remote_address
from scripts.site.building import SiteError, build

SITE = ROOT / "build" / "site"


def main() -> None:
    with TemporaryDirectory() as scratch:
        try:
            build(Path(scratch, "site"), remote_address(ROOT))
        except SiteError as error:
            sys.exit(str(error))
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.copytree(Path(scratch, "site"), SITE)
    print(f"Open {SITE / 'index.html'}")


if __name__ == "__main__":
    main()
