"""A dependency tree: arrows from heads to dependants, above the words. And a parser's worst trees."""

import math
from collections.abc import Sequence
from dataclasses import replace

from nlpviz.draw import Canvas, Drawing, Mark, Table, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.text import facing
from nlpviz.draw.theme import GREEN, GREY, MUTED, ORANGE, PINK, RED, WIDTH
from nlpviz.io.tables import Columns
from nlpviz.syntax.evaluation import universal
from nlpviz.syntax.figures.layout import LABEL_SIZE, LEVEL, WORD_SIZE, Arrow, Layout, isolated, short
from nlpviz.syntax.traces import Evaluation
from nlpviz.syntax.trees import BLANK, Tree, crossings, with_heads
from nlpviz.textbook.arc_standard import ROOT

WORST = 200  # sentences that are listed


def arrows_of(tree: Tree, against: Tree | None = None, name: str = "gold") -> list[Arrow]:
    """An arrow for each word, crossing ones marked; then those of `against` that the tree lacks."""
    with_heads([tree], "Drawing")
    has_wrong_heads = against is not None and against.heads != tree.heads  # and × looks too much like ✗
    crossing = (
        set()
        if tree.is_projective or has_wrong_heads
        else {d for pair in crossings(tree.heads) for d in pair}
    )
    sign, colour = ("✗", RED) if name == "gold" else ("now:", ORANGE)  # wrong, or only changed
    words, arrows, missed = ["ROOT", *tree.words], [], []
    for (head, d, label), (right_head, _, right_label) in zip(tree.arcs, (against or tree).arcs, strict=True):
        mark = Mark(tip=f"{label}({isolated(words[head])}, {isolated(words[d])})", link=f"w{head} w{d}")
        arrow = Arrow(head, d, short(label), mark=mark)
        if head != right_head:
            arrow = replace(arrow, label=f"{sign} {arrow.label}", colour=colour)
            missed.append(Arrow(right_head, d, f"{name}: {short(right_label)}", GREEN, dashed=True))
        elif universal(label) != universal(right_label):
            arrow = replace(
                arrow, label=f"{sign} {arrow.label} ({name}: {short(right_label)})", colour=colour
            )
        elif d in crossing:
            arrow = replace(arrow, label=f"× {arrow.label}", colour=PINK, dashed=True)
        arrows.append(arrow)
    return arrows + missed


def draw_arrow(canvas: Canvas, layout: Layout, arrow: Arrow, thickness: float = 1.6) -> None:
    d, colour = arrow.dependant, arrow.colour
    x, foot, top = layout.x[d], layout.feet[layout.line[d]], layout.tops[layout.line[d]]
    stroke = {"fill": "none", "stroke": colour, "stroke-width": thickness}
    stroke |= {"stroke-dasharray": "6 3"} if arrow.dashed else {}
    with canvas.group(**arrow.mark):
        if arrow.head == ROOT:
            canvas.element("path", {"d": f"M{x:.0f},{top + 18:.0f}V{foot - 6:.0f}", **stroke})
            canvas.text(x, top + 8, arrow.label, size=LABEL_SIZE, colour=colour)
        for piece in layout.pieces[arrow.head, d]:
            a, b, base = piece.start, piece.end, layout.feet[piece.line]
            y, r = base - LEVEL * layout.level[piece], math.copysign(10, b - a)
            rise = (
                f"M{a:.0f},{base:.0f}V{y + 10:.0f}q0,-10 {r},-10" if piece.from_word else f"M{a:.0f},{y:.0f}"
            )
            fall = f"H{b - r:.0f}q{r},0 {r},10V{base - 6:.0f}" if piece.to_word else f"H{b:.0f}"
            canvas.element("path", {"d": rise + fall, **stroke})
            if piece.to_word:  # an arrow from another line names its head, if there is room
                named = f"{arrow.label} of {isolated(layout.words[arrow.head])}"
                fits = not piece.from_word and text_width(named, LABEL_SIZE) < abs(b - a)
                label = named if fits else arrow.label
                canvas.text(layout.label_x(piece, label), y - 9, label, size=LABEL_SIZE, colour=colour)
        canvas.element("path", {"d": f"M{x:.0f},{foot + 1:.0f}l-4.5,-9h9z", "fill": colour})


def draw_words(canvas: Canvas, layout: Layout, tree: Tree) -> None:
    for i, word in enumerate(tree.words, 1):
        facts = [column[i - 1] for column in (tree.lemmas, tree.features) if column]
        with canvas.group(link=f"w{i}", tip=" · ".join([f"{i}. {word}", *(f for f in facts if f != BLANK)])):
            canvas.text(layout.x[i], layout.y[i], facing(layout.words[i], layout.mirrored), size=WORD_SIZE)
            if tree.tags and tree.tags[i - 1] != BLANK:
                canvas.text(layout.x[i], layout.y[i] + 23, short(tree.tags[i - 1], 7), size=12, colour=MUTED)


def tree_table(tree: Tree) -> Columns:
    table = {"id": range(1, len(tree) + 1), "word": tree.words, "head": tree.heads, "label": tree.labels}
    return table | ({"tag": tree.tags} if tree.tags else {})


@draws(Tree)
def tree_drawing(tree: Tree, *, gold: Tree | None = None, highlight: Sequence[int] = ()) -> Drawing:
    """With `gold`, wrong arcs are marked and missed ones drawn in. The arcs to `highlight` words stand out."""
    arrows = arrows_of(tree, gold)
    if highlight:
        arrows = [replace(arrow, colour=ORANGE if arrow.dependant in highlight else GREY) for arrow in arrows]
    canvas, layout = Canvas(), Layout(tree.words, arrows, width=WIDTH, below=22)
    for arrow in arrows:
        draw_arrow(canvas, layout, arrow)
    draw_words(canvas, layout, tree)
    alt = f"The dependency tree of “{short(tree.text, 200)}”."
    return canvas.drawing(layout.width, layout.height, alt=alt, table=tree_table(tree))


@draws(Evaluation)
def worst_table(evaluation: Evaluation) -> Table:
    """The sentences with most wrong arcs."""
    columns = evaluation.table(evaluation.worst[:WORST])
    return Table(columns, "The sentences with most wrong arcs.", height=300)


@draws(Evaluation, "example")
def example_drawing(evaluation: Evaluation) -> Drawing:
    """One parse against its gold tree."""
    gold = one_line_long(evaluation.gold)
    return tree_drawing(evaluation.parsed[evaluation.gold.index(gold)], gold=gold)


def one_line_long(trees: list[Tree]) -> Tree:
    """The first tree that is nearest to filling one line of a drawing."""
    return min(trees, key=lambda tree: abs(len(tree) - 11))
