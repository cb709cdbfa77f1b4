"""A user's corpus as the tokens that an n-gram model counts."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf
from typing import Unpack

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.files import Source
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.several import readers
from nlpviz.io.user_tables import Column, Table, is_table, offer_tabs, read_table
from nlpviz.text.tokenisers import wikitext_words
from nlpviz.text.vocabulary import END

TEXT_NAMES = ("text", "sentence", "sentences", "paragraph", "review", "reviews", "body", "content")
PIECE = 200_000  # characters that are cut into tokens at a time
ROWS = 1000  # of a table, that are taken at a time
LAST_WORD = re.compile(r"\s\S{0,1000}\Z")


def read_tokens(path: Source, text: Column | None = None, **options: Unpack[TableOptions]) -> list[str]:
    """Lower-case words and punctuation, with "</s>" after each line of a text file or of a table's `text` column.

    Of a very large upload only the start is read, and the summary says so.
    """
    with Reader(path, **options) as file:
        table, texts = None, file.texts()
        if (head := next(texts)) is not path:
            blocks = _joined(file, chain([head], texts))
        elif text is not None or is_table(file):
            table = read_table(file, names=TEXT_NAMES)
            blocks = _rows(table, _text_column(table, text))
        else:
            blocks = _plain(file)
        most, most_words = (limits.CORPUS_TOKENS, limits.CORPUS_WORDS) if file.is_upload else (inf, inf)
        tokens: list[str] = []
        words: dict[str, str] = {}  # so that all the uses of a word share one string
        for more in _tokens_by_piece(blocks):
            if more and (len(tokens) >= most or len(words) >= most_words):
                file.note(
                    f"Only the first {len(tokens):,} tokens are counted: an upload is read up to about "
                    f"{most:,} tokens or {most_words:,} different words."
                )
                file.summary.format = f"the start of {file.summary.format or 'a text'}"
                break
            tokens += map(words.setdefault, more, more)
        if not tokens:
            raise InputError(f"{file.name} has no words to count.")
        if table is None:
            lines = " ".join(tokens[:500]).split(END)
            first = {"Tokens of each line": filter(None, map(str.strip, lines))}
            file.found(file.summary.format or "text", len(tokens), "token", first)
        return tokens


def tokens_with_progress(text: str, report: Report = ignore) -> list[str]:
    """`wikitext_words` for a text of any length."""
    tokens: list[str] = []
    for done, more in enumerate(_tokens_by_piece([text])):
        report(Progress(min(done * PIECE / len(text), 1) / 2, "Reading the words"))
        tokens += more
    return tokens


def _plain(file: Reader) -> Iterator[str]:
    file.refuse_other_text("plain text or a table of texts")
    offer_tabs(file)
    return file.blocks()


def _joined(file: Reader, texts: Iterable[Source]) -> Iterator[str]:
    """The texts of an archive, each from a new line."""
    for count, text in enumerate(readers(texts, encoding=file.encoding), 1):
        yield from _plain(text)
        yield "\n"
        file.report(Progress(0, f"{count:,} files"))
        file.summary.format = f"{count:,} text files"
        if "encoding" in text.summary.choices or not file.summary.encoding:
            file.summary.encoding = text.summary.encoding
            file.summary.choices |= text.summary.choices
            file.summary.notes = text.summary.notes or file.summary.notes
        for where, why in text.summary.left_out.items():
            file.leave_out(f"{text.name}: {where}", why)


def _text_column(table: Table, given: Column | None) -> str:
    """The only column, the one that is named for texts, or the only one whose cells have several words."""
    wordy = [name for name in table.names if _has_sentences(table.column(name, 100))]
    named = [name for name in table.named(TEXT_NAMES) if name in wordy]
    candidates = table.names if len(table.names) == 1 else named or wordy
    return str(table.role("text", given, candidates, "the texts"))


def _has_sentences(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    words = (sum(map(str.isalpha, wikitext_words(cell[:200]))) for cell in filled)
    return 2 * sum(count > 2 for count in words) > len(filled)


def _rows(table: Table, column: str) -> Iterator[str]:
    for start in range(0, len(table), ROWS):
        table.file.report(Progress(start / len(table), f"Row {start:,} of {len(table):,}"))
        yield from (f"{cell}\n" for cell in table.cells[column].slice(start, ROWS).to_pylist())


def _tokens_by_piece(blocks: Iterable[str]) -> Iterator[list[str]]:
    """The tokens of a text, a piece at a time. Where a piece stops inside a line, that line goes on."""
    is_open = False  # whether the line has tokens, and no END yet
    for piece in _pieces(blocks):
        # An "x" before the piece stands for the start of its line, and one after it for the rest.
        tokens = wikitext_words(f"x {piece} x" if is_open else f"{piece} x")[int(is_open) : -2]
        is_open = tokens[-1] != END if tokens else is_open
        yield tokens
    if is_open:
        yield [END]


def _pieces(blocks: Iterable[str]) -> Iterator[str]:
    """The same text in pieces of about PIECE characters, cut at a space wherever there is one near."""
    rest = ""
    for block in blocks:
        rest, start = rest + block, 0
        while len(rest) - start > PIECE:
            space = LAST_WORD.search(rest, start + PIECE - 1000, start + PIECE)
            end = space.start() if space else start + PIECE
            yield rest[start:end]
            start = end
        rest = rest[start:]
    if rest:
        yield rest
