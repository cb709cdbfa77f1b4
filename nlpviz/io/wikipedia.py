"""The text of the catalogue's Wikipedia articles: cased, not tokenised, one paragraph a line."""

import re
from collections.abc import Iterator

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import catalogue
from nlpviz.io.reader import read_bytes

DOC_LINE = re.compile(r"</doc>\n?|<doc id=[^\n]*>\n")  # WikiExtractor's marks round each article


def blocks(folder: str = "enwiki-2015", report: Report = ignore) -> Iterator[str]:
    """About a megabyte of whole articles at a time. "enwiki-2015/AA" is half of them."""
    paths = catalogue.paths(folder)
    for i, path in enumerate(paths):
        report(Progress(i / len(paths), "Reading Wikipedia"))
        yield DOC_LINE.sub("", read_bytes(catalogue.fetch(path)).decode())


def paragraphs(folder: str = "enwiki-2015") -> Iterator[str]:
    """Each line that is not empty: a paragraph, a title or a heading."""
    return (line for block in blocks(folder) for line in block.split("\n") if line.strip())
