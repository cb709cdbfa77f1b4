"""What a reader decides and finds in a file, gathered into its summary."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Any, Self

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.core.summary import Choice, Summary
from nlpviz.io.files import Source, name_of

FIRST_ROWS = 4  # of a summary
MOST_LISTED = 1000  # of the parts that were left out


@dataclass
class Findings:
    """At the end of a `with` block the summary goes to `report`.

    It does so after an InputError too, so that the page can offer the choices that were made on the way.
    """

    source: Source
    _: KW_ONLY
    report: Report = ignore
    among_several: bool = False  # then a given choice may be meant for another file

    def __post_init__(self) -> None:
        self.name = name_of(self.source)
        self.summary = Summary(self.name)
        self.unread_rows: dict[int, str] = {}  # of a table: each one's number, and what is wrong with it
        self.misfits: dict[str, str] = {}  # the arguments that were passed over, each with the reason

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None or isinstance(error, InputError):
            self.report(Progress(0 if error else 1, summary=self.summary))

    def choose(
        self,
        argument: str,
        options: Mapping[Any, str] | Sequence[str],
        given: Any,
        guess: Any,
        doubt: str = "",
        *,
        several: bool = False,
    ) -> Any:
        """The `given` value of a reader's argument, or else the `guess`; and a control for it on the page.

        A guess must be unmistakable. With none, the user is asked: `doubt` goes on from the file's name.
        """
        titles = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
        value = guess if given is None else given
        wrong = [
            each for each in (value if several and value is not None else [value]) if each not in [*titles]
        ]
        self.summary.choices[argument] = Choice(titles, None if wrong else value, several)
        offer = f"Choose {'some' if several else 'one'} of {quoted(titles.values())}"
        if value is None:
            raise InputError(f"{self.name} {doubt}. {offer} (in Python, {argument}=).")
        if not wrong:
            return value
        misfit = f"{self.name} has no {quoted(wrong[:1])} for {argument}=. {offer}."
        if not self.among_several:
            raise InputError(misfit)
        if guess is None:
            raise InputError(f"{misfit} One answer serves all the files, so they must share that name.")
        self.misfits[argument] = misfit
        del self.summary.choices[argument]  # the control is that of a file which the answer fits
        return guess

    def leave_out(self, where: str, why: str) -> None:
        """List a bad part of the file: `leave_out("Sentence 7", "has two roots")`."""
        if len(self.summary.left_out) < MOST_LISTED:
            self.summary.left_out.setdefault(where, why)
        else:
            self.summary.unlisted += 1

    def leave_out_row(self, number: int, why: str) -> None:
        self.unread_rows[number] = why
        self.leave_out(f"Row {number:,}", why)

    def note(self, sentence: str) -> None:
        if sentence not in self.summary.notes:
            self.summary.notes.append(sentence)

    def found(self, form: str, count: int, unit: str, first: Mapping[str, Iterable[Any]]) -> None:
        """Say what was read, with its first rows by column. A file that is mostly bad is refused."""
        self.summary.format, self.summary.amount = form, f"{count:,} {unit}{'' if count == 1 else 's'}"
        self.summary.first = {title: list(islice(cells, FIRST_ROWS)) for title, cells in first.items()}
        if self.summary.left_out_count > count:
            raise InputError(f"Most of {self.name} cannot be read as {form}. {self.summary.faults(1)[0]}")


def quoted(names: Iterable[object], most: int = 12) -> str:
    """“a”, “b” and 3 more."""
    names = list(names)
    listed = ", ".join(f"“{str(name)[:40]}”" for name in names[:most])
    return f"{listed} and {len(names) - most:,} more" if names[most:] else listed
