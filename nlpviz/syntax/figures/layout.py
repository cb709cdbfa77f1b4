"""Where a sentence's words and arcs go. Long sentences wrap, and right-to-left ones are mirrored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nlpviz.draw import Mark, right_to_left, text_width
from nlpviz.draw.theme import INK
from nlpviz.textbook.arc_standard import ROOT

WORD_SIZE, LABEL_SIZE, LEVEL = 20, 14, 22  # pixels
EDGE = 100  # kept free at both ends of a wrapped line, for arcs that come from another


@dataclass(frozen=True)
class Arrow:
    head: int
    dependant: int
    label: str
    colour: str = INK
    dashed: bool = False
    mark: Mark = field(default_factory=lambda: Mark())


class Piece(NamedTuple):
    """The part of an arrow that lies over one line of words."""

    head: int
    line: int
    start: float
    end: float
    from_word: bool  # or from the line's edge
    to_word: bool


def short(text: str, most: int = 18) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def isolated(word: str) -> str:
    """A word that keeps its own direction inside an English caption."""
    return f"\u2068{word}\u2069" if right_to_left(word) else word


def is_mirrored(words: Sequence[str]) -> bool:
    """Whether most words run from right to left. Any one of them may be a name in another script."""
    lettered = [word for word in words if any(map(str.isalpha, word))]
    return 2 * sum(map(right_to_left, lettered)) > len(lettered)


class Layout:
    """`x[i]` and `y[i]` are the middle of word i, counted from 1; `below` pixels follow each line."""

    def __init__(
        self,
        words: Sequence[str],
        arrows: Sequence[Arrow],
        *,
        width: float,
        below: float,
        least: Sequence[float] | None = None,
        wrap: bool = True,
    ) -> None:
        self.words = ["ROOT", *map(short, words)]
        self.widths = [text_width(word, WORD_SIZE) + 8 for word in self.words]
        self.mirrored = is_mirrored(words)
        room = [0, *map(max, self.widths[1:], least or [44] * len(words))]
        gaps = [(a + b) / 2 + 8 for a, b in zip([0, *room], room, strict=False)]  # before each word
        for arrow in arrows:
            if arrow.head != ROOT and abs(arrow.head - arrow.dependant) == 1:
                later = max(arrow.head, arrow.dependant)
                gaps[later] = max(gaps[later], text_width(arrow.label, LABEL_SIZE) + 16)
        needed = sum(gaps[1:]) + room[-1] / 2 + 8
        self.width = width if wrap and needed > 1.3 * width else max(width, needed)
        self._place_words(gaps, room, needed)
        self.pieces = {(a.head, a.dependant): self._pieces(a, arrows) for a in arrows}
        self.roots = [a.dependant for a in arrows if a.head == ROOT]
        self._stack_pieces(below)

    def label_x(self, piece: Piece, label: str) -> float:
        """The middle of the piece; or of its longer side, if an arrow from ROOT would strike the label through."""
        (a, b), half = sorted((piece.start, piece.end)), text_width(label, LABEL_SIZE) / 2
        for x in (self.x[root] for root in self.roots if self.line[root] == piece.line):
            if abs(x - (a + b) / 2) < half:
                return min((a + x) / 2, x - half) if x - a > b - x else max((x + b) / 2, x + half)
        return min(max((a + b) / 2, half), self.width - half)  # inside the drawing

    def _place_words(self, gaps: list[float], room: list[float], needed: float) -> None:
        self.x, self.line = [0.0], [0]
        wraps = needed > self.width
        spare = 0 if wraps else min(44, (self.width - needed) / (len(gaps) - 1))
        x = EDGE / 2 if wraps else (self.width - needed - spare * len(gaps)) / 2
        for gap, own in zip(gaps[1:], room[1:], strict=True):
            x += gap + spare
            breaks = wraps and x + own / 2 > self.width - EDGE / 2
            x = EDGE / 2 + max(own / 2, 40) if breaks else x
            self.x.append(self.width - x if self.mirrored else x)
            self.line.append(self.line[-1] + breaks)

    def _pieces(self, arrow: Arrow, arrows: Sequence[Arrow]) -> list[Piece]:
        h, d = arrow.head, arrow.dependant
        if h == ROOT:
            return []
        rightwards = (h < d) != self.mirrored
        # An arc that passes over its head's own head starts on the far side, so as not to cut that arrow.
        passes_over = any(a.dependant == h and min(h, d) < a.head < max(h, d) for a in arrows)
        start = self.x[h] + (8 if rightwards != passes_over else -8)
        if self.line[h] == self.line[d]:
            return [Piece(h, self.line[d], start, self.x[d], True, True)]
        leaves, enters = (self.width - 2, 2) if rightwards else (2, self.width - 2)
        return [
            Piece(h, self.line[h], start, leaves, True, False),  # shared by all that leave this way
            Piece(h, self.line[d], enters, self.x[d], False, True),
        ]

    def _stack_pieces(self, below: float) -> None:
        """Each piece lies one level above the highest shorter piece that it overlaps."""
        self.level: dict[Piece, int] = {}
        placed: list[list[tuple[float, float, int]]] = [[] for _ in range(self.line[-1] + 1)]
        pieces = dict.fromkeys(piece for each in self.pieces.values() for piece in each)
        for piece in sorted(pieces, key=lambda piece: abs(piece.end - piece.start)):
            left, right = sorted((piece.start, piece.end))
            under = [level for a, b, level in placed[piece.line] if a < right and left < b]
            self.level[piece] = 1 + max(under, default=0)
            placed[piece.line].append((left, right, self.level[piece]))
        self.height = 0.0
        self.tops, self.feet = [], []  # of each line's arcs
        for number, line in enumerate(placed):
            # An arrow from ROOT that crosses other arcs needs a level of its own for its label.
            crosses = any(a < self.x[r] < b for r in self.roots if self.line[r] == number for a, b, _ in line)
            self.tops.append(self.height)
            self.feet.append(
                self.height + 22 + LEVEL * (crosses + max((level for *_, level in line), default=1))
            )
            self.height = self.feet[-1] + 30 + below
        self.y = [self.feet[line] + 16 for line in self.line]
