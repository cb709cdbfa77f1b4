"""What a reader made of a file: the page shows it above the figure, and Python warns of what was left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

# The arguments by which a user corrects a reader, each with its control's title. None of them takes a path,
# since a link can set them.
CHOICES = {
    "member": "File in the archive",
    "encoding": "Encoding",
    "sheet": "Sheet",
    "separator": "Separator",
    "header": "Header row",
    "track": "Sound track",
    "channel": "Channel",
    "text": "Texts",
    "label": "Labels",
    "positive": "Positive labels",
    "negative": "Negative labels",
    "column": "Column",
    "first_names": "First names",
    "ids": "Student numbers",
    "word": "Words",
    "words": "Words",
    "names": "Words",
    "score": "Scores",
    "category": "Categories",
    "tag": "Tags",
    "tag_names": "What the tag numbers mean",
    "sentence": "Sentence numbers",
    "source_column": "Sources",
    "target_column": "Targets",
    "reference_columns": "References",
    "system_columns": "Systems",
}


@dataclass(frozen=True)
class Choice:
    options: Mapping[Any, str]  # a value of the argument -> its name on the page
    value: Any  # None while the user has to choose; a list where several may be chosen
    several: bool = False


@dataclass
class Summary:
    name: str
    format: str = ""
    encoding: str = ""
    amount: str = ""  # such as "300 rows"
    first: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # the first rows, by column
    choices: dict[str, Choice] = field(default_factory=dict)  # by argument, in the order that they were made
    left_out: dict[str, str] = field(default_factory=dict)  # "Row 7" -> "has 4 cells, and the header has 3"
    unlisted: int = 0  # further parts that were left out
    notes: list[str] = field(default_factory=list)

    @property
    def left_out_count(self) -> int:
        return len(self.left_out) + self.unlisted

    def faults(self, most: int) -> list[str]:
        """A sentence for each of the first parts that were left out."""
        listed = [f"{where} {why}." for where, why in list(self.left_out.items())[:most]]
        more = self.left_out_count - len(listed)
        return [*listed, f"And {more:,} more."] if more else listed
