"""The search tree, growing a token at a time."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from nlpviz.decoding.figures.labels import NAMES, output, signed
from nlpviz.decoding.traces import Decoding
from nlpviz.draw import Canvas, Stepper, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, GREEN, INK, LINE, MUTED, ORANGE, WIDTH, fade
from nlpviz.io.tables import Columns
from nlpviz.textbook.search import Hypothesis, Prefix, Step

ROWS = 7  # branches drawn at one length, besides those that others grow from
HEIGHT, BOX, TOP = 290, 37, 4
FILLS = {"kept": fade(BLUE, 0.22), "finished": fade(GREEN, 0.3), "pruned": "transparent"}


class Node(NamedTuple):
    log_p: float
    fate: str
    x: float
    y: float
    width: float


@draws(Decoding)
def search_tree(decoding: Decoding) -> Stepper:
    """A click reports a branch's tokens. Greedy search's path is marked where the tree has it."""
    steps, results = decoding.search.steps, [each for each in (decoding, decoding.greedy) if each]
    nodes = _laid_out(decoding, _columns(steps, [result.search.best.tokens for result in results]))
    branches = {y: node for y, node in nodes.items() if y}
    leaves = sorted(nodes.keys() - {y[:-1] for y in branches})
    canvas, bottom = Canvas(), max(node.y for node in nodes.values()) + BOX + 26

    canvas.circle(8, nodes[()].y + BOX / 2, 6, fill=INK)
    for y, node in branches.items():
        parent, pruned = nodes[y[:-1]], node.fate == "pruned"
        link = " ".join(f"leaf{i}" for i, leaf in enumerate(leaves) if leaf[: len(y)] == y)
        tip = f"{node.fate}: this token adds {signed(node.log_p - parent.log_p)} to {signed(parent.log_p)}"
        with canvas.group(steps=(len(y) - 1, None)):
            canvas.line(*_edge(parent, node), curve=True, colour=LINE if pruned else MUTED, dashed=pruned)
            with canvas.group(node.x, node.y, pick=y, link=link, tip=tip):
                _box(canvas, node, decoding.labels[y[-1]])
    with canvas.group(steps=len(steps)):
        for place, result in reversed(list(enumerate(results))):  # the winner goes on top
            _result(canvas, nodes, result, bottom + 25 * place, wins=not place)
    _key(canvas, bottom + 25 * len(results))

    table: Columns = {
        "branch": [" ".join(decoding.labels[token] for token in y) for y in branches],
        "log p": [node.log_p for node in branches.values()],
        "fate": [node.fate for node in branches.values()],
    }
    right = [node.x + node.width + 3 for node in nodes.values()]
    right += [234 + text_width(output(result.text), 18) for result in results]
    alt = f"The tree of a {decoding.method} search, which chooses “{decoding.text}”."
    drawing = canvas.drawing(max(WIDTH, *right), bottom + 25 * len(results) + 10, alt=alt, table=table)
    captions = [_caption(t, step, sum(len(y) == t for y in nodes)) for t, step in enumerate(steps, 1)]
    return Stepper(drawing, [*captions, _verdict(decoding)], start=-1, seconds=1.1)


def _edge(parent: Node, child: Node) -> list[tuple[float, float]]:
    (x0, y0), (x1, y1) = (parent.x + parent.width, parent.y + BOX / 2), (child.x, child.y + BOX / 2)
    return [(x0, y0), ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)]


def _box(canvas: Canvas, node: Node, label: str) -> None:
    ink, stroke = (MUTED, LINE) if node.fate == "pruned" else (INK, None)
    canvas.box(0, 0, node.width, BOX, fill=FILLS[node.fate], stroke=stroke, dashed=True)
    canvas.text(node.width / 2, 11, label, size=17, colour=ink)
    tick = "✓ " if node.fate == "finished" else ""
    canvas.text(node.width / 2, 28, tick + signed(node.log_p), size=13, colour=ink)


def _result(canvas: Canvas, nodes: dict[Prefix, Node], result: Decoding, y: float, *, wins: bool) -> None:
    """Trace a search's output through the tree, and write it out at height y."""
    colour, tokens = BLUE if wins else ORANGE, result.search.best.tokens
    path = [nodes[tokens[:t]] for t in range(len(tokens) + 1) if tokens[:t] in nodes]
    style: dict[str, Any] = {"thickness": 3, "dashed": not wins}
    for parent, node in pairwise(path):
        canvas.line(*_edge(parent, node), curve=True, colour=colour, **style)
        canvas.box(node.x, node.y, node.width, BOX, fill="none", stroke=colour, **style)
    canvas.line((2, y), (26, y), colour=colour, **style)
    canvas.text(34, y, NAMES[result.method], colour=MUTED, anchor="start")
    canvas.text(116, y, f"log p = {signed(result.log_p)}", anchor="start")
    canvas.text(230, y, output(result.text), size=18, anchor="start", bold=wins)


def _key(canvas: Canvas, y: float) -> None:
    for x, (fate, fill) in zip((WIDTH - 270, WIDTH - 195, WIDTH - 80), FILLS.items(), strict=True):
        stroke, name = LINE if fate == "pruned" else None, "finished ✓" if fate == "finished" else fate
        canvas.box(x, y - 7, 20, 14, fill=fill, stroke=stroke, dashed=True, radius=3)
        canvas.text(x + 26, y, name, size=14, colour=MUTED, anchor="start")


def _columns(steps: Sequence[Step], paths: Sequence[Prefix]) -> list[list[tuple[Hypothesis, str]]]:
    """The branches to draw at each length: the likeliest, those on `paths`, and the ancestors of both."""
    needed = {path[:t] for path in paths for t in range(len(path) + 1)}
    columns = []
    for step in reversed(steps):
        branches = [(h, fate) for fate in FILLS for h in getattr(step, fate)]
        branches.sort(key=lambda branch: (branch[0].tokens not in needed, -branch[0].log_p))
        drawn = branches[: max(ROWS, sum(h.tokens in needed for h, _ in branches))]
        needed |= {h.tokens[:-1] for h, _ in drawn}
        columns.append(drawn)
    return columns[::-1]


def _laid_out(decoding: Decoding, columns: list[list[tuple[Hypothesis, str]]]) -> dict[Prefix, Node]:
    """Children stand in the order of their parents, so that no two edges cross."""
    rows = max(map(len, columns))
    pitch = min(max(HEIGHT / rows, BOX + 5), 70)

    def box_width(h: Hypothesis, fate: str) -> float:
        return max(text_width(decoding.labels[h.tokens[-1]], 17) + 8, 58 if fate == "finished" else 46)

    widths = [max((box_width(*branch) for branch in column), default=0) for column in columns]
    gap = min(max((WIDTH - 18 - sum(widths)) / len(columns), 18), 80)
    nodes, x = {Prefix(): Node(0.0, "kept", 14, TOP + pitch * (rows - 1) / 2, 0)}, 14 + gap
    for column, width in zip(columns, widths, strict=True):
        column.sort(key=lambda branch: (nodes[branch[0].tokens[:-1]].y, -branch[0].log_p))
        for row, (h, fate) in enumerate(column):
            nodes[h.tokens] = Node(h.log_p, fate, x, TOP + pitch * (row + (rows - len(column)) / 2), width)
        x += width + gap
    return nodes


def _caption(t: int, step: Step, drawn: int) -> str:
    finished = f", {len(step.finished)} finished" if step.finished else ""
    some = f" {drawn} branches are drawn." if drawn < len(step.kept) + len(step.finished) else ""
    return f"Token {t}: {len(step.kept)} kept{finished}, and all others pruned.{some}"


def _verdict(decoding: Decoding) -> str:
    search = decoding.search
    cost = f"after {search.calls:,} model calls"
    if decoding.method == "exhaustive":
        if not search.complete:
            return f"The budget ran out {cost}: this is the best found, with no proof."
        return f"Proved {cost}: no output within the length limit is likelier."
    if decoding.method == "beam":
        by = f" by log p / length^{decoding.length_penalty:g}" if decoding.length_penalty else ""
        return f"The beam's best{by}, {cost}. It may have pruned a better one."
    return f"One output, {cost}."
