"""Tabs that open a network's choice of word: the class-based softmax and the pointer sentinel."""

import math

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.draw import Panels
from nlpviz.language.figures import choices
from nlpviz.language.figures.surprise import token_strip
from nlpviz.pages.language_models.inputs import NETWORKS, TEXTS, move, position, tokens_of
from nlpviz.text.vocabulary import UNKNOWN

AHEAD = 30  # tokens shown past the one predicted


def _code(function: str, name: str, before: list[str]) -> str:
    return (
        f"import nlpviz\nfrom nlpviz.language.opening import {function}\n\n"
        f"nlpviz.plot({function}(nlpviz.load({name!r}), {' '.join(before)!r}.split()))"
    )


def classes(above: DeltaGenerator) -> None:
    from nlpviz.language.opening import saving, two_steps

    with above:
        text = ui.text_source(TEXTS)
    with ui.settings():
        name = ui.select("Network", {name: NETWORKS[name] for name in ("lm", "lm-rnn")}, key="network")
    model, tokens = ui.model(name), tokens_of(text)
    t = position(tokens)
    trace, opened = two_steps(model, tokens[:t]), ui.setting("opened", -1)
    choice = choices.two_step_choice(
        trace, word=tokens[t], opened=opened if 0 <= opened < len(trace.classes) else None
    )
    ui.show(
        Panels([token_strip(tokens, t), choice], stacked=True),
        key="classes",
        on_pick=lambda pick: ui.remember(opened=pick.value) if pick.panel else move(pick),
    )
    (w,) = model.vocabulary.encode(tokens[t : t + 1])
    scores = len(trace.classes) + len(trace.members(trace.class_of[w]))
    ui.note(
        f"Click a token or a class. Training on this token computes {scores:,} scores in place of {len(trace.words):,}."
    )
    if cost := ui.job("Measure the saving", lambda report: saving(model, text), key="saving"):
        ui.show(choices.saving_bars(cost), key="saving")
        ui.note(
            f"The output layer, forward and backward on {cost.tokens:,} tokens of the text, timed on this "
            f"computer: {cost.flat_seconds / cost.class_seconds:.0f} times as fast by classes."
        )
    ui.python(_code("two_steps", name, tokens[:t]))


def pointer(above: DeltaGenerator) -> None:
    from nlpviz.language.opening import mixture

    with above:
        tokens = tokens_of(ui.text_source(TEXTS))
    model, t = ui.model("lm-pointer"), position(tokens)
    trace = mixture(model, tokens[:t])
    w = model.vocabulary.encode(tokens[t : t + 1])[0]
    word, p, alone = trace.words[w], trace.probabilities[w], trace.vocabulary[w]
    ui.metrics(
        {
            f"P({word}) = gate g × the vocabulary's P + attention on “{word}”": (
                f"{trace.gate:.2f} × {alone:.3g} + {trace.copied[w]:.3g} = {p:.3g}"
            ),
            "Bits that the pointer saves": f"{math.log2(p / alone):+.1f}",
        }
    )
    figure = choices.mixture_view(trace, ahead=tuple(tokens[t : t + AHEAD]), start=t - len(trace.tokens))
    ui.show(figure, key="pointer", on_pick=lambda pick: None if pick.panel else move(pick))
    unknown = f" “{tokens[t]}” is outside the vocabulary, so it counts as {UNKNOWN}." * (word != tokens[t])
    ui.note(f"Click a token to predict it. Earlier words and the sentinel share one softmax.{unknown}")
    ui.python(_code("mixture", "lm-pointer", tokens[:t]))
