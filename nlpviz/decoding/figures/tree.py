"""The search tree, growing a token at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from nlpviz.decoding.figures.words import NAMES, output, signed
from nlpviz.decoding.traces import Decoding, Hypothesis, Prefix, Step
from nlpviz.draw import Canvas, Stepper, text_width
from nlpviz.draw.theme import BLUE, GREEN, INK, LINE, MUTED, ORANGE, WIDTH, fade
from nlpviz.tables import Columns

ROWS = 7  # branches drawn at one length, besides those that others grow from
HEIGHT, BOX, TOP = 290, 37, 4
FILLS = {"kept": fade(BLUE, 0.22), "finished": fade(GREEN, 0.3), "pruned": "transparent"}


class Node(NamedTuple):
    log_p: float
    fate: str
    x: float
    y: float
    width: float


def search_tree(decoding: Decoding, rival: Decoding | None = None) -> Stepper:
    """A click reports a branch's tokens. The path of a `rival` search is marked where the tree has it."""
    steps, best = decoding.search.steps, decoding.search.best.tokens
    other = rival.search.best.tokens if rival else ()
    nodes = _laid_out(decoding, _columns(steps, (best, other)))
    bottom = max(node.y for node in nodes.values()) + BOX + 14
    leaves = list(nodes.keys() - {y[:-1] for y in nodes if y})
    canvas, end = Canvas(), len(steps)

    canvas.circle(8, nodes[()].y + BOX / 2, 6, fill=INK)
    for y, node in nodes.items():
        if not y:
            continue
        parent, label = nodes[y[:-1]], decoding.labels[y[-1]]
        start, stop = (parent.x + parent.width, parent.y + BOX / 2), (node.x, node.y + BOX / 2)
        bend = (start[0] + stop[0]) / 2
        path = start, (bend, start[1]), (bend, stop[1]), stop
        pruned, grown = node.fate == "pruned", (len(y) - 1, None)
        canvas.line(*path, curve=True, colour=LINE if pruned else MUTED, dashed=pruned, steps=grown)
        link = " ".join(f"leaf{i}" for i, leaf in enumerate(leaves) if leaf[: len(y)] == y)
        tip = f"{node.fate}: this token adds {signed(node.log_p - parent.log_p)} to {signed(parent.log_p)}"
        with canvas.group(node.x, node.y, steps=grown, pick=y, link=link, tip=tip):
            canvas.box(
                0, 0, node.width, BOX, fill=FILLS[node.fate], stroke=LINE if pruned else None, dashed=True
            )
            canvas.text(node.width / 2, 11, label, size=17, colour=MUTED if pruned else INK)
            tick = "✓ " if node.fate == "finished" else ""
            canvas.text(
                node.width / 2, 28, tick + signed(node.log_p), size=13, colour=MUTED if pruned else INK
            )
        if y in (best[: len(y)], other[: len(y)]):
            wins = y == best[: len(y)]
            colour = BLUE if wins else ORANGE
            with canvas.group(steps=end):
                canvas.line(*path, curve=True, colour=colour, thickness=3, dashed=not wins)
                outline = {"fill": "none", "stroke": colour, "thickness": 2.5, "dashed": not wins}
                canvas.box(node.x, node.y, node.width, BOX, **outline)  # type: ignore[arg-type]

    results = [(decoding, BLUE), *([(rival, ORANGE)] if rival else [])]
    width = max(WIDTH, *(n.x + n.width + 3 for n in nodes.values()))
    for row, (result, colour) in enumerate(results):
        with canvas.group(0, bottom + 14 + 25 * row, steps=end):
            canvas.line((2, 0), (26, 0), colour=colour, thickness=3, dashed=bool(row))
            canvas.text(34, 0, NAMES[result.method], colour=MUTED, anchor="start")
            canvas.text(116, 0, f"log p = {signed(result.log_p)}", anchor="start")
            canvas.text(230, 0, output(result.text), size=18, anchor="start", bold=not row)
        width = max(width, 234 + text_width(output(result.text), 18))
    for i, (fate, fill) in enumerate(FILLS.items()):
        with canvas.group(WIDTH - 290 + 100 * i, bottom + 14 + 25 * len(results) - 4):
            canvas.box(
                0, -7, 20, 14, fill=fill, stroke=LINE if fate == "pruned" else None, dashed=True, radius=3
            )
            canvas.text(26, 0, fate + " ✓" * (fate == "finished"), size=14, colour=MUTED, anchor="start")

    table: Columns = {
        "length": [len(y) for y in nodes if y],
        "branch": [" ".join(decoding.labels[token] for token in y) for y in nodes if y],
        "log p": [node.log_p for y, node in nodes.items() if y],
        "fate": [node.fate for y, node in nodes.items() if y],
    }
    alt = f"The tree of a {decoding.method} search, which chooses “{decoding.text}”."
    drawing = canvas.drawing(width, bottom + 20 + 25 * len(results), alt=alt, table=table)
    captions = [_caption(t, step, sum(len(y) == t for y in nodes)) for t, step in enumerate(steps, 1)]
    return Stepper(drawing, [*captions, _verdict(decoding)], start=-1, seconds=1.1)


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
    widths = [
        max(
            (
                max(text_width(decoding.labels[h.tokens[-1]], 17) + 8, 58 if fate == "finished" else 46)
                for h, fate in column
            ),
            default=0,
        )
        for column in columns
    ]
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
        return f"Proved {cost}: no output of any kind is likelier."
    if decoding.method == "beam":
        by = f"log p / length^{decoding.length_penalty:g}" if decoding.length_penalty else "log p"
        return f"The best of {len(search.finished)} finished outputs by {by}, {cost}."
    return f"One output, {cost}."
