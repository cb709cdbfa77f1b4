"""The search tree, growing a token at a time."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from nlpviz.core.errors import InputError
from nlpviz.decoding.figures.labels import CUT, NAMES, paragraph, signed
from nlpviz.decoding.traces import Decoding
from nlpviz.draw import Canvas, Drawing, Panels, Stepper, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, GREEN, INK, LINE, MUTED, ORANGE, WIDTH, fade
from nlpviz.io.tables import Columns
from nlpviz.textbook.search import Hypothesis, Prefix, Step

ROWS = 7  # branches drawn at one length, besides those that others grow from
HEIGHT, BOX, TOP = 290, 37, 4
FILLS = {
    "kept": fade(BLUE, 0.22),
    "finished": fade(GREEN, 0.3),
    "cut": fade(ORANGE, 0.25),
    "pruned": "transparent",
}
MARKS = {"finished": "✓ ", "cut": "… "}
KEY = {"kept": "kept", "finished": "finished ✓", "cut": "cut by the length limit …", "pruned": "pruned"}


class Node(NamedTuple):
    log_p: float
    fate: str
    x: float
    y: float
    width: float


@draws(Decoding)
def search_tree(decoding: Decoding, rows: int = ROWS) -> Stepper:
    """A click reports a branch's tokens. Greedy search's path is marked where the tree has it.

    The `rows` likeliest branches of each length are drawn, and the table holds all.
    """
    steps, results = decoding.search.steps, [each for each in (decoding, decoding.greedy) if each]
    nodes = _laid_out(decoding, _columns(decoding, [result.search.best.tokens for result in results], rows))
    branches = {y: node for y, node in nodes.items() if y}
    leaves = sorted(nodes.keys() - {y[:-1] for y in branches})
    canvas = Canvas()

    canvas.circle(8, nodes[()].y + BOX / 2, 6, fill=INK)
    for y, node in branches.items():
        parent, pruned = nodes[y[:-1]], node.fate == "pruned"
        link = " ".join(f"leaf{i}" for i, leaf in enumerate(leaves) if leaf[: len(y)] == y)
        tip = f"{node.fate}: this token adds {signed(node.log_p - parent.log_p)} to {signed(parent.log_p)}"
        with canvas.group(steps=(len(y) - 1, None)):
            canvas.line(*_edge(parent, node), curve=True, colour=LINE if pruned else MUTED, dashed=pruned)
            with canvas.group(node.x, node.y, pick=y, link=link, tip=tip):
                _box(canvas, node, decoding.pieces(y)[-1])
    with canvas.group(steps=len(steps)):
        for result in reversed(results):  # the winner goes on top
            _path(canvas, nodes, result.search.best.tokens, wins=result is decoding)

    every = [branch for step in steps for branch in _fates(step, decoding.end)]
    table: Columns = {
        "branch": [" ".join(decoding.pieces(h.tokens)) for h, _ in every],
        "log p": [h.log_p for h, _ in every],
        "fate": [fate for _, fate in every],
    }
    width = max(WIDTH, *(node.x + node.width + 3 for node in nodes.values()))
    alt = f"The tree of a {decoding.method} search, which chooses “{decoding.text}”."
    tree = canvas.drawing(width, max(node.y for node in nodes.values()) + BOX + 4, alt=alt, table={})
    panels = Panels([tree, _outputs(results, set(table["fate"]), len(steps))], stacked=True)
    captions = [
        _caption(t, _fates(step, decoding.end), sum(len(y) == t for y in nodes))
        for t, step in enumerate(steps, 1)
    ]
    return Stepper(panels, [*captions, _verdict(decoding)], start=-1, seconds=1.1, table=table)


@draws(Decoding, "sum")
def branch_sum(decoding: Decoding, branch: Sequence[int] = ()) -> Drawing:
    """Each token of a branch, by default the winner, over the log p that it adds. A long one takes several lines."""
    y, log_p = tuple(branch) or decoding.search.best.tokens, decoding.branches
    if y not in log_p:
        raise InputError("The search did not record this branch.")
    labels = decoding.pieces(y)
    terms = [log_p[y[: t + 1]] - log_p[y[:t]] for t in range(len(y))]
    cells = [*zip(labels, map(signed, terms), strict=True), ("sum", f"= {signed(log_p[y])}")]
    canvas, x, top = Canvas(), 0.0, 0
    for t, (label, number) in enumerate(cells):
        width = max(text_width(label, 16), text_width(number, 15)) + 14
        if x + width > WIDTH:
            x, top = 0, top + BOX + 5
        canvas.box(x, top, width - 3, BOX + 2, fill=fade(BLUE, 0.22 if t == len(y) else 0.08), radius=4)
        canvas.text(x + width / 2 - 1, top + 11, label, size=16, colour=MUTED if t == len(y) else INK)
        canvas.text(x + width / 2 - 1, top + 29, number, size=15, bold=t == len(y))
        x += width
    alt = f"The log p that each token adds, {signed(log_p[y])} in all."
    return canvas.drawing(WIDTH, top + BOX + 3, alt=alt, table={"token": labels, "log p": terms})


def _fates(step: Step, end: int) -> list[tuple[Hypothesis, str]]:
    """A search closes an output at the length limit too, but only the end token finishes one."""
    closed = [(h, "finished" if h.tokens[-1] == end else "cut") for h in step.finished]
    return [*((h, "kept") for h in step.kept), *closed, *((h, "pruned") for h in step.pruned)]


def _edge(parent: Node, child: Node) -> list[tuple[float, float]]:
    (x0, y0), (x1, y1) = (parent.x + parent.width, parent.y + BOX / 2), (child.x, child.y + BOX / 2)
    return [(x0, y0), ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)]


def _box(canvas: Canvas, node: Node, label: str) -> None:
    ink, stroke = (MUTED, LINE) if node.fate == "pruned" else (INK, None)
    canvas.box(0, 0, node.width, BOX, fill=FILLS[node.fate], stroke=stroke, dashed=True)
    canvas.text(node.width / 2, 11, label, size=17, colour=ink)
    canvas.text(node.width / 2, 28, MARKS.get(node.fate, "") + signed(node.log_p), size=13, colour=ink)


def _style(wins: bool) -> tuple[str, dict[str, Any]]:
    return BLUE if wins else ORANGE, {"thickness": 3, "dashed": not wins}


def _path(canvas: Canvas, nodes: dict[Prefix, Node], tokens: Prefix, *, wins: bool) -> None:
    """Trace a search's output through the tree."""
    colour, style = _style(wins)
    for parent, node in pairwise(nodes[tokens[:t]] for t in range(len(tokens) + 1) if tokens[:t] in nodes):
        canvas.line(*_edge(parent, node), curve=True, colour=colour, **style)
        canvas.box(node.x, node.y, node.width, BOX, fill="none", stroke=colour, **style)


def _outputs(results: Sequence[Decoding], fates: set[str], last_step: int) -> Drawing:
    """What each search wrote, and the key. They stay in view while a long tree scrolls."""
    canvas, y, x = Canvas(), 0.0, float(WIDTH)
    with canvas.group(steps=last_step):
        for result in results:
            colour, style = _style(wins := result is results[0])
            canvas.line((2, y + 13), (26, y + 13), colour=colour, **style)
            canvas.text(34, y + 13, NAMES[result.method], colour=MUTED, anchor="start")
            canvas.text(116, y + 13, f"log p = {signed(result.log_p)}", anchor="start")
            text = result.text + CUT if result.is_cut else result.text
            y = (
                paragraph(canvas, text, 236, y, WIDTH - 290, size=18 if len(text) < 150 else 15, bold=wins)
                + 2
            )
    for fate in reversed([fate for fate in KEY if fate in fates]):
        x -= text_width(KEY[fate], 14) + 40
        canvas.box(
            x,
            y + 3,
            20,
            14,
            fill=FILLS[fate],
            stroke=LINE if fate == "pruned" else None,
            dashed=True,
            radius=3,
        )
        canvas.text(x + 26, y + 10, KEY[fate], size=14, colour=MUTED, anchor="start")
    return canvas.drawing(WIDTH, y + 20, alt="The outputs.", table={})


def _columns(decoding: Decoding, paths: Sequence[Prefix], rows: int) -> list[list[tuple[Hypothesis, str]]]:
    """The branches to draw at each length: the likeliest, those on `paths`, and the ancestors of both."""
    needed = {path[:t] for path in paths for t in range(len(path) + 1)}
    columns = []
    for step in reversed(decoding.search.steps):
        branches = _fates(step, decoding.end)
        branches.sort(key=lambda branch: (branch[0].tokens not in needed, -branch[0].log_p))
        drawn = branches[: max(rows, sum(h.tokens in needed for h, _ in branches))]
        needed |= {h.tokens[:-1] for h, _ in drawn}
        columns.append(drawn)
    return columns[::-1]


def _laid_out(decoding: Decoding, columns: list[list[tuple[Hypothesis, str]]]) -> dict[Prefix, Node]:
    """Children stand in the order of their parents, so that no two edges cross."""
    rows = max(map(len, columns))
    pitch = min(max(HEIGHT / rows, BOX + 5), 70)

    def box_width(h: Hypothesis, fate: str) -> float:
        return max(
            text_width(decoding.labels[h.tokens[-1]], 17) + 8,
            text_width(MARKS.get(fate, "") + signed(h.log_p), 13) + 6,
            46,
        )

    widths = [max((box_width(*branch) for branch in column), default=0) for column in columns]
    gap = min(max((WIDTH - 18 - sum(widths)) / len(columns), 18), 80)
    nodes, x = {Prefix(): Node(0.0, "kept", 14, TOP + pitch * (rows - 1) / 2, 0)}, 14 + gap
    for column, width in zip(columns, widths, strict=True):
        column.sort(key=lambda branch: (nodes[branch[0].tokens[:-1]].y, -branch[0].log_p))
        for row, (h, fate) in enumerate(column):
            nodes[h.tokens] = Node(h.log_p, fate, x, TOP + pitch * (row + (rows - len(column)) / 2), width)
        x += width + gap
    return nodes


def _caption(t: int, branches: list[tuple[Hypothesis, str]], drawn: int) -> str:
    counts = Counter(fate for _, fate in branches)
    closed = "".join(f", {counts[fate]} {fate}" for fate in MARKS if counts[fate])
    some = f" {drawn} branches are drawn." if drawn < len(branches) - counts["pruned"] else ""
    kept = f"{counts['kept']} {'branch' if counts['kept'] == 1 else 'branches'} kept"
    return f"After token {t}: {kept}{closed}, and all others pruned.{some}"


def _verdict(decoding: Decoding) -> str:
    search = decoding.search
    cost = f"after {search.calls:,} model calls"
    if decoding.is_cut and search.complete:
        return f"The output is cut, {cost}: it reached the length limit before the model ended it."
    if decoding.method == "exhaustive":
        if not search.complete:
            return f"The budget ran out {cost}: this is the best found, with no proof."
        return f"Proved {cost}: no output within the length limit is likelier."
    if decoding.method == "beam":
        power = "" if decoding.length_penalty == 1 else f"^{decoding.length_penalty:g}"
        by = f" by log p / length{power}" if decoding.length_penalty else ""
        return f"The beam's best{by}, {cost}. It may have pruned a better one."
    return f"One output, {cost}."
