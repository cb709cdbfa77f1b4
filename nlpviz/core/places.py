"""Where the app's own files and the user's cache are."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py, pages/ and assets/ inside the package; a checkout has them beside it.
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent
ASSETS = SITE / "assets"


def cache() -> Path:
    return Path(os.environ.get("NLPVIZ_CACHE") or platformdirs.user_cache_dir("nlpviz"))
