"""The Kinds of head tab: heads ranked by a behaviour, or by the weight from one word on another."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.attention.heads import picked, show_heads
from nlpviz.pages.attention.inputs import Inputs, choose_map, show_notes
from nlpviz.transformer.behaviours import ACROSS_TEXTS, BEHAVIOURS, WORD_PAIR, sharpest_pair
from nlpviz.transformer.figures.heads import write_indices
from nlpviz.transformer.maps import word_starts
from nlpviz.transformer.traces import AttentionMap, HeadScores, Token


def find_heads(inputs: Inputs) -> None:
    result = inputs.call(nlpviz.attention)
    shown = choose_map(result, "encoder")
    with ui.settings():
        offered = ACROSS_TEXTS if shown.kind == "cross" else BEHAVIOURS
        behaviour = ui.select("Behaviour", [WORD_PAIR, *offered], key="behaviour", default=offered[0])
    if ui.setting("found-by", behaviour) != behaviour:  # older links name the behaviour of their head
        ui.remember(**{"found": None, "found-by": None})
    if parsed := behaviour.startswith("depend"):
        ui.card("parser")
    if behaviour == WORD_PAIR:
        scores = ui.call(nlpviz.score_word_pair, shown, *choose_words(shown))
    else:
        scores = ui.call(nlpviz.score_heads, shown, behaviour)
    best = scores.ranked()

    def on_pick(pick: ui.Pick) -> None:
        head = pick.value if pick.panel == 0 else best[min(pick.row, len(best) - 1)]  # a cell, or a bar
        ui.remember(found=write_indices(head))

    chosen = picked("found", scores.scores.shape, of=scores) or best[0]
    ui.show(scores, key="ranking", on_pick=on_pick, chosen=chosen)
    ui.note(verdict(scores))
    if parsed:
        ui.note("The arcs are the bundled English parser's, so they mean little in another language.")
    other = "" if behaviour == WORD_PAIR else f" To follow two words of your choice, pick “{WORD_PAIR}”."
    ui.note(f"Scores are for this text alone. Click a head to see it below.{other}")
    show_heads(
        shown,
        of=scores,
        key="found",
        head_key="found",
        cell_key="found-cell",
        best=best[0],
        usual_cell=scores.cell,
    )
    show_notes(result.notes)


def choose_words(shown: AttentionMap) -> tuple[int, int]:
    """The first token of the word that looks, and of the word that it looks at."""

    def choose(label: str, key: str, tokens: tuple[Token, ...], usual: int) -> int:
        words = {str(t + 1): f"{tokens[t].word}  ({t + 1})" for t in word_starts(tokens)}
        return int(ui.select(label, words, key=key, default=str(usual + 1))) - 1

    query, key = ui.cached(sharpest_pair, shown)
    ui.tie("looks", "at", to=shown)
    with ui.settings():
        query = choose("This word looks", "looks", shown.queries, query)
        return query, choose("at this word", "at", shown.keys, key)


def verdict(scores: HeadScores) -> str:
    layer, head = scores.ranked()[0]
    name = f"layer {scores.numbers[layer] if scores.numbers else layer + 1}, head {head + 1}"
    found = f"{name}: its {scores.unit} is {scores.scores[layer, head]:.2f}"
    opening = "No head does this strongly. The best is" if scores.is_weak else "The strongest is"
    return f"{opening} {found}, where even weights give {scores.chance:.2f}."
