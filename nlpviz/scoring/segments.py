"""One file of a test set: a segment a line, WMT's markup, or a column of a table."""

import html
import re
from collections import defaultdict
from itertools import islice

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.reader import Reader
from nlpviz.io.user_tables import Column, is_table, read_table

NAMES = {  # of a table's column, for each role
    "system": {"hyp", "hypothesis", "hypotheses", "sys", "system", "output", "prediction", "candidate", "mt"},
    "reference": {"ref", "refs", "reference", "references", "gold", "target", "tgt", "human"},
    "source": {"src", "source", "input", "original"},
}
ELEMENTS = {"system": "hyp", "reference": "ref", "source": "src"}  # of WMT's XML, for each role
_TAG = re.compile(
    r"<seg\b[^<>]*/>|<seg\b[^<>]*>(.*?)(?:</seg>|(?=<seg\b)|\Z)|<(doc|src|ref|hyp)\b([^<>]*)>", re.I | re.S
)
_ENTITY = re.compile(r"&(#\w+|amp|lt|gt|quot|apos);")


def read_texts(file: Reader, role: str, column: Column | None) -> dict[str, list[str]]:
    """The file's segments, under the name "". Markup may hold several texts, each under its own name."""
    if is_table(file):
        return {"": _column(file, role, column)}
    start = "\n".join(line[:1000] for line in islice(file.lines(), 200)).lstrip()
    if start.startswith("<") and re.search(r"<seg\b", start, re.I):
        if "<tmx" in start:
            raise InputError(f"{file.name} is a TMX translation memory: export it as a table.")
        return _marked_up(file, role)
    file.refuse_other_text("a segment to a line, or WMT's <seg> markup")
    segments = []
    for line in file.lines(any_line_end=False):  # as in sacreBLEU's command
        segments.append(line.rstrip())
        file.check_count(len(segments), limits.ROWS, "lines")
    file.found("text", len(segments), "line", {"Line": segments})
    return {"": segments}


def _column(file: Reader, role: str, column: Column | None) -> list[str]:
    """An empty row is an empty segment, as an empty line is."""
    table = read_table(file, {*NAMES["system"], *NAMES["reference"], *NAMES["source"], "translation"})
    worded = [name for name in table.names if any(map(str.isalpha, "".join(table.column(name, 200))))]
    named = [name for name in table.named(NAMES[role]) if name in worded]
    given = column if table.find(column) in table.names or len(named or worded) != 1 else None
    name = str(table.role("column", given, named or worded, f"the {role}"))
    header = file.summary.choices.get("header")
    first = 1 + (header.value if header else 0)
    if len(table.names) > 1:
        return table.column(name)
    by_number = dict(zip(table.numbers.tolist(), table.column(name), strict=True))
    return [by_number.get(number, "") for number in range(first, max(by_number) + 1)]


def _marked_up(file: Reader, role: str) -> dict[str, list[str]]:
    """WMT's SGML names a text in each `<doc sysid=…>`. Its XML holds `<src>`, `<ref>` and `<hyp>` in one file."""
    texts: dict[tuple[str, str], list[str]] = defaultdict(list)
    element, name, is_scored = "", "", True
    for tag in _TAG.finditer(file.text()):
        if tag[2]:
            attributes = dict(re.findall(r"""(\w+)\s*=\s*["']([^"']*)""", tag[3]))
            element = tag[2].lower()
            name = attributes.get("sysid") or attributes.get("system") or attributes.get("translator", "")
            if element == "doc":
                is_scored = "testsuite" not in attributes  # these documents have no reference
        elif is_scored:
            segment = _ENTITY.sub(lambda entity: html.unescape(entity[0]), tag[1] or "")
            texts[element, name].append(" ".join(segment.split()))
            file.check_count(len(texts[element, name]), limits.ROWS, "segments")
    wanted = ELEMENTS[role] if len({element for element, _ in texts}) > 1 else None
    found = {name: segments for (element, name), segments in texts.items() if wanted in (None, element)}
    if not found:
        raise InputError(f"{file.name} is in WMT's markup, and holds no {role} (<{ELEMENTS[role]}>).")
    count = max(map(len, found.values()))
    file.found("WMT markup", count, "segment", {name or "Segment": each for name, each in found.items()})
    return found if len(found) > 1 else {"": next(iter(found.values()))}
