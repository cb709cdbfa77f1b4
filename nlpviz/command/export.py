"""`nlpviz export`: the course as a static site."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from nlpviz.core import threads
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report
from nlpviz.course.guides import CHAPTERS, chapters_named
from nlpviz.publish import folder


def export(place: str, names: Sequence[str], *, app: str, report: Report) -> None:
    """Write the chapters (or, with none named, all) to this folder. `app` is the address of a running app."""
    chapters, path = chapters_named(names), Path(place).expanduser()
    if app and not re.fullmatch(r"https?://[\w.:\[\]-]+([/?]\S*)?", app):
        raise InputError(f"--app takes an address such as https://example.org/nlp, and “{app}” is none.")
    folder.check(path)
    print(
        f"Exporting {'all chapters' if len(chapters) == len(CHAPTERS) else ', '.join(chapters)}.", flush=True
    )
    os.environ["NLPVIZ_MODE"] = "export"
    threads.prepare()
    from nlpviz.publish.course import build

    files = build(chapters, app, report)
    folder.write(path, files)
    pages, megabytes = sum(name.endswith(".html") for name in files), sum(map(len, files.values())) / 1e6
    print(f"Wrote {pages:,} pages, {megabytes:.1f} MB in all. Open {path / folder.INDEX}")
