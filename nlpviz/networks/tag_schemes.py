"""The ways in which files write entity tags: B-PER, PER-B, a bare PER or B, or a number."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

import pyarrow as pa
import pyarrow.parquet

from nlpviz.io.reader import Reader

PREFIXED = re.compile(r"([BIMESLU])[-_](\S+)", re.IGNORECASE)
SUFFIXED = re.compile(r"(\S+)[-_]([BIMESLU])")
PLACE_ALONE = re.compile(r"[BIMESLU]")
KIND_ALONE = re.compile(r"[^\W\d_][\w/-]*\w")
PHRASES = {"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST", "UCP", "NC", "VC", "PC"}
PAIRS = "pairs"
# Hugging Face's data sets number their tags, and only a Parquet export keeps the names.
NUMBERINGS = {
    "O B-PER I-PER B-ORG I-ORG B-LOC I-LOC B-MISC I-MISC": "CoNLL-2003, WikiANN",
    "O B-corporation I-corporation B-creative-work I-creative-work B-group I-group B-location I-location "
    "B-person I-person B-product I-product": "WNUT 17",
    PAIRS: "0 is O, 1 and 2 are B- and I-KIND1, ...",
}


def is_tag(cell: str) -> bool:
    return cell in ("O", "o") or bool(PREFIXED.fullmatch(cell) or SUFFIXED.fullmatch(cell))


def scheme(cells: Counter[str]) -> re.Pattern[str] | None:
    """How a column writes its tags; or None if it holds no tags."""
    outside = cells["O"] + cells["o"]
    fitting = {
        form: sum(count for cell, count in cells.items() if form.fullmatch(cell))
        for form in (PREFIXED, SUFFIXED, PLACE_ALONE)
    }
    best = max(fitting, key=fitting.__getitem__)
    others = cells.total() - outside - fitting[best]
    if others > fitting[best] and outside >= 0.3 * cells.total():
        return KIND_ALONE
    return best if cells and others <= 0.4 * cells.total() else None


def are_numbers(cells: Counter[str]) -> bool:
    return sum(count for cell, count in cells.items() if cell.isdecimal()) > 0.9 * cells.total()


def marks_phrases(cells: Counter[str]) -> bool:
    """CoNLL-2003 has a column of such tags before its entities."""
    return 2 * sum(count for cell, count in cells.items() if cell[2:] in PHRASES) > cells.total() - cells["O"]


def tag_reader(
    file: Reader, column: str, cells: Counter[str], names: str | Sequence[str] | None
) -> Callable[[str], str]:
    """A function from a cell of this column to a tag such as B-PER; or to "" if the cell is no tag."""
    numbered = _numbered(file, column, names) if are_numbers(cells) else {}
    form = scheme(Counter(numbered.values()) or cells) or (KIND_ALONE if numbered else PREFIXED)

    @lru_cache(10_000)
    def read(cell: str) -> str:
        cell = numbered.get(cell, cell)
        if not (found := form.fullmatch(cell)) or cell in ("O", "o"):
            return "O" if cell in ("O", "o") else ""
        if form in (PREFIXED, SUFFIXED):
            return "-".join(found.groups() if form is PREFIXED else found.groups()[::-1]).upper()
        return f"{cell}-ENTITY" if form is PLACE_ALONE else f"I-{cell.upper()}"

    return read


def _numbered(file: Reader, column: str, names: str | Sequence[str] | None) -> dict[str, str]:
    given = names if names is None or isinstance(names, str) else " ".join(names)
    stored = " ".join(_stored_names(file, column))
    options = {each: each[:60] for each in (stored, given) if each} | NUMBERINGS
    doubt = f"numbers the tags in “{column}”, and does not say what the numbers mean"
    chosen = file.choose("tag_names", options, given, stored or None, doubt)
    pairs = ["O", *(f"{place}-KIND{kind}" for kind in range(1, 101) for place in "BI")]
    listed = pairs if chosen == PAIRS else re.findall(r"[^\s,'\"\[\]]+", chosen)
    return {str(number): name for number, name in enumerate(listed)}


def _stored_names(file: Reader, column: str) -> list[str]:
    """The names that Hugging Face writes into a Parquet file's schema."""
    if not file.start().startswith(b"PAR1"):
        return []
    metadata = pyarrow.parquet.read_schema(pa.BufferReader(file.data())).metadata or {}
    try:
        feature = json.loads(metadata[b"huggingface"])["info"]["features"][column]
        item = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        return list(map(str, item["names"]))
    except (LookupError, ValueError, TypeError, AttributeError):
        return []
