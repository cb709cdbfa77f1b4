"""Where the app's own files and the user's cache are."""

import errno
import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py, pages/ and assets/ inside the package; a checkout has them beside it.
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent
ASSETS = SITE / "assets"
# The errors of a disk that is read-only or full, or of a folder that cannot be made.
CANNOT_WRITE = (
    errno.EACCES,
    errno.EPERM,
    errno.EROFS,
    errno.ENOSPC,
    errno.EDQUOT,
    errno.ENOTDIR,
    errno.EEXIST,
)


def cache() -> Path:
    return Path(os.environ.get("NLPVIZ_CACHE") or platformdirs.user_cache_dir("nlpviz"))
