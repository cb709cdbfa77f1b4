"""A derivation, step by step: the stack and buffer above, and the arcs growing below."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from nlpviz.core.errors import InputError
from nlpviz.draw import Canvas, Drawing, Mark, Panels, Stepper
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, INK, RED, WIDTH
from nlpviz.io.tables import Columns
from nlpviz.syntax.figures.arcs import arrows_of, draw_arrow, draw_words, tree_table
from nlpviz.syntax.figures.configuration import derivation_drawing, draw_places, state_drawing, with_steps
from nlpviz.syntax.figures.layout import Arrow, Layout, isolated, short
from nlpviz.syntax.traces import Comparison, Decisions, Derivation, Game
from nlpviz.syntax.trees import Tree
from nlpviz.textbook.arc_standard import MOVES, ROOT, SHIFT, SWAP, Configuration

MOST_STEPS, FAINT = 1500, 0.36
TALLEST = 380  # pixels of arcs that stay in sight under the stack and the buffer
TALLEST_IN_GAME = 280  # the same, under the game's buttons too


@draws(Derivation)
def derivation_stepper(derivation: Derivation, *, was: Tree | None = None) -> Stepper:
    """Frame k shows the state in which step k is chosen. Arcs that differ from the tree `was` are marked.

    A model's derivation opens at its last forced step, or else at its least certain one.
    """
    return _stepper(derivation, was, "was")


@draws(Comparison)
def comparison_stepper(comparison: Comparison) -> Stepper:
    """The derivation with its wrong arcs marked. Unless a step was forced, it opens at the first wrong one."""
    step, reason = comparison.first_wrong_step, comparison.reason
    return _stepper(comparison.derivation, comparison.gold, "gold", step, reason)


def _stepper(
    derivation: Derivation, against: Tree | None, name: str, wrong_step: int | None = None, reason: str = ""
) -> Stepper:
    if len(derivation) > MOST_STEPS:
        raise InputError(
            f"This tree takes {len(derivation):,} steps, and at most {MOST_STEPS:,} can be drawn."
        )
    states = [derivation.after(i) for i in range(len(derivation) + 1)]
    captions = [*(_caption(derivation, i) for i in range(len(derivation))), _ending(derivation)]
    if wrong_step:
        captions[wrong_step - 1] += f" First wrong step. {reason}"
    opening = wrong_step or 1  # steps count from 1, and frames from 0
    if isinstance(derivation, Decisions):
        least_certain = int(derivation.move_probabilities().max(1).argmin()) + 1
        opening = max(derivation.forced, default=wrong_step or least_certain)
    panels = [derivation_drawing(derivation, states), _growing(derivation, states, against, name)]
    return Stepper(Panels(panels, stacked=True), captions, start=opening - 1, table=step_table(derivation))


@draws(Game)
def game_panels(game: Game, *, goal: bool = True) -> Panels:
    """The configuration reached, with the arcs made so far. `goal` adds the gold tree, faintly."""
    tree, c, wrong = game.gold, game.now, game.wrong
    canvas, final = Canvas(), arrows_of(tree)
    made = [
        replace(final[d - 1], head=h, label="✗", colour=RED, mark={}) if d in wrong else final[d - 1]
        for h, d, _ in c.arcs
    ]
    layout = _in_sight(tree, [*final, *made], below=22, tallest=TALLEST_IN_GAME)
    draw_places(canvas, layout, [c])
    with canvas.group(opacity=FAINT):
        for arrow in final if goal else ():
            draw_arrow(canvas, layout, arrow)
    for arrow in made:
        draw_arrow(canvas, layout, arrow)
    draw_words(canvas, layout, tree)
    arcs: Columns = {
        "head": [arrow.head for arrow in made],
        "dependant": [arrow.dependant for arrow in made],
        "label": [arrow.label for arrow in made],
    }
    arcs_so_far = canvas.drawing(layout.width, layout.height, alt="The arcs so far.", table=arcs)
    current = c.stack[-1] or (c.buffer[0] if c.buffer else c.arcs[-1][1])  # ROOT has no place in the line
    return Panels(
        [state_drawing(tree.words, c), replace(arcs_so_far, centre=layout.x[current])], stacked=True
    )


def _in_sight(tree: Tree, arrows: Sequence[Arrow], *, below: float, tallest: float) -> Layout:
    """Wrapped lines if they fit; or else one line, which scrolls to the current step."""
    lay_out = partial(Layout, tree.words, arrows, width=WIDTH, below=below)
    layout = lay_out()
    return lay_out(wrap=False) if layout.height > tallest and layout.line[-1] else layout


def _caption(derivation: Derivation, i: int) -> str:
    step, (stack, buffer, _) = derivation[i], derivation.after(i)

    def name(word: int) -> str:
        return "ROOT" if word == ROOT else f"“{isolated(short(derivation.tree.words[word - 1]))}”"

    who = "Forced: " if isinstance(derivation, Decisions) and i + 1 in derivation.forced else ""
    if step.action == SHIFT:
        return f"{who}SHIFT moves {name(buffer[0])} onto the stack."
    if step.action == SWAP:
        return f"{who}SWAP sends {name(stack[-2])} back to the buffer."
    head, dependant, label = step.arcs[-1]
    return f"{who}{step.action} makes {name(dependant)} the {short(label)} of {name(head)}."


def _ending(derivation: Derivation) -> str:
    if not derivation.after(len(derivation)).is_final:
        return "Stuck: the buffer is empty, and no arc of the tree can join the top two words of the stack."
    swaps = sum(step.action == SWAP for step in derivation)
    count = f"2 × {len(derivation.tree)} words" + (f" + 2 × {swaps} swapped" if swaps else "")
    return f"Done in {len(derivation)} steps ({count}): only ROOT is left."


def step_table(derivation: Derivation) -> Columns:
    """The trace as textbooks print it."""
    names = ["ROOT", *derivation.tree.words]

    def row(words: Sequence[int], most: int = len(names)) -> str:
        return " ".join(names[word] for word in words[:most]) + (" …" if len(words) > most else "")

    table = {
        "step": range(1, len(derivation) + 1),
        "action": [step.action for step in derivation],
        "label": [step.label for step in derivation],
        "stack after": [row(step.stack) for step in derivation],
        "buffer after": [row(step.buffer, 12) for step in derivation],
    }
    if isinstance(derivation, Decisions):
        table |= {f"P({move})": p for move, p in zip(MOVES, derivation.move_probabilities().T, strict=True)}
    return table


def _growing(derivation: Derivation, states: list[Configuration], against: Tree | None, name: str) -> Drawing:
    tree, canvas = derivation.tree, Canvas()
    arrows = arrows_of(tree, against, name)
    looked_at = derivation.looked_at if isinstance(derivation, Decisions) else ()
    layout = _in_sight(tree, arrows, below=38 if looked_at else 22, tallest=TALLEST)
    draw_places(canvas, layout, states)
    made = {step.arcs[-1][1]: i for i, step in enumerate(derivation) if step.action not in (SHIFT, SWAP)}
    timed = [(arrow, made.get(arrow.dependant, len(states))) for arrow in arrows]
    for marked in (False, True):  # before its step an arrow is faint, at it bold, and after it plain
        with canvas.group(opacity=0.8 if marked else FAINT):
            for arrow, i in timed:
                if marked == (arrow.colour != INK):
                    draw_arrow(canvas, layout, replace(arrow, mark=arrow.mark | Mark(steps=(0, i))))
    for arrow, i in timed:
        colour = BLUE if arrow.colour == INK else arrow.colour
        draw_arrow(canvas, layout, replace(arrow, colour=colour, mark=arrow.mark | Mark(steps=i)), 3)
        draw_arrow(canvas, layout, replace(arrow, mark=arrow.mark | Mark(steps=(i + 1, None))))
    draw_words(canvas, layout, tree)
    for (place, word), steps in with_steps(places.items() for places in looked_at):
        if word != ROOT:
            x, y, size = layout.x[word], layout.y[word] + 41, 15 if len(place) < 8 else 12
            canvas.text(x, y, place, size=size, colour=BLUE, bold=True, steps=steps)
    alt = f"The dependency tree of “{short(tree.text, 200)}”, arc by arc."
    return canvas.drawing(layout.width, layout.height, alt=alt, table=tree_table(tree))
