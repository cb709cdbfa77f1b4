"""Translation before neural networks: IBM Model 1 and the noisy channel."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.pages.translation.inputs import choice_or_files, read_files, tatoeba
from nlpviz.translation.figures.layout import FEW_ROWS
from nlpviz.translation.model1 import FLOOR
from nlpviz.translation.traces import Alignments, Ranking

PARTS = {"alignments": "IBM Model 1", "channel": "Noisy channel"}
CORPORA = {"toy": "Toy corpus", "typed": "Typed", "tatoeba": "Tatoeba"}
PAIR = ("le chat noir voit la maison bleue", "the black cat sees the blue house")
TYPED = "la maison = the house | la fleur = the flower | une fleur = a flower"
TO_TRANSLATE = ("elle voit une voiture rouge", "the cat sleeps | red a sees car she")


def statistical() -> None:
    with ui.settings():
        chosen = choice_or_files("Corpus", CORPORA, key="corpus")
        rounds = ui.slider("Rounds of EM", 1, 20, 10, key="rounds")
    row = ui.row()
    with row:
        shown = ui.choice("Part", PARTS, key="part", label_visibility="collapsed")
    pairs: Any
    if chosen == "tatoeba":
        if not (corpus := tatoeba()):
            return
        pairs = corpus.train
    elif chosen == "typed":
        pairs = _typed_pairs()
    else:
        pairs = ui.call(nlpviz.toy_pairs) if isinstance(chosen, str) else read_files(chosen)
    if not (channel := ui.background("Running EM", nlpviz.train_channel, pairs, rounds=rounds)):
        return

    french, english = PAIR if shown == "alignments" else TO_TRANSLATE
    french, english = (french, english) if chosen in ("toy", "tatoeba") else channel.example
    with row:
        french = ui.text("French", french, key=f"{shown}-french", label_visibility="collapsed")
        name = "English" if shown == "alignments" else "Your candidates, split by |"
        english = ui.text(
            name, english, key=f"{shown}-english", label_visibility="collapsed", placeholder=name
        )
    toy = "a toy corpus of " if chosen == "toy" else ""
    learnt = f"Learnt from {toy}{channel.note}."
    if shown == "alignments":
        ui.name_model("IBM Model 1")
        shares = (lambda *cell: ui.cached(channel.shares, pairs, *cell)) if chosen == "typed" else None
        _alignments(ui.call(channel.align, french, english), learnt, shares)
    else:
        ui.name_model("IBM Model 1 with Kneser-Ney trigrams")
        _ranking(ui.call(channel.rank, french, english.split("|")), learnt)


def _typed_pairs() -> list[tuple[str, str]]:
    name = "French = English, with | between the pairs"
    typed = ui.text(name, TYPED, key="typed-pairs", label_visibility="collapsed", placeholder=name)
    sides = [part.partition("=") for part in re.split(r"[|\n]", typed) if part.strip()]
    pairs = [(french.strip(), english.strip()) for french, _, english in sides]
    if not pairs or not all(map(all, pairs)):
        raise InputError(f"Each pair needs both of its sides, like these: {TYPED}")
    return pairs


def _alignments(trace: Alignments, learnt: str, shares: Callable[..., tuple[float, float]] | None) -> None:
    """`shares` gives the counts of an M step, for a corpus that is small enough to follow by hand."""

    def choose(pick: ui.Pick) -> None:
        if pick.column is not None:
            ui.remember(round=pick.step, f=pick.row, e=pick.column)

    over_the_grid = st.container()
    ui.show(trace, "likelihood", key="em", on_pick=choose)
    # The round that was clicked, or else the one that a link opens at.
    r = ui.pick("round", ui.setting("em.step", -1), of=trace) % len(trace.t)
    j = ui.pick("f", len(trace.french) // 3, of=trace) % len(trace.french)
    t = trace.t[r, j]
    i = ui.pick("e", int(trace.t[-1, j].argmax()), of=trace) % len(t)
    if shares and r > 0 and t[i] > 0:
        f, e = trace.french[j], trace.english[i]
        own, total = shares(r, f, e)
        with over_the_grid:
            ui.note(
                f"M step of round {r}: “{e}” got {own:.3f} from “{f}”, and {total:.3f} in all. "
                f"So t({f} | {e}) = {own / total:.3f}. The grid shows the next E step."
            )
    with over_the_grid if len(trace.french) > FEW_ROWS else st.container():
        where = f"Round {r}, “{trace.french[j]}” from “{trace.english[i]}” (click any cell)."
        ui.note(f"{where} {learnt}{_lacking(trace.unknown)}")
        if t.sum() == 0:
            ui.note(f"The model has no t(f | e) for “{trace.french[j]}”, so it cannot align that word.")
        else:
            ui.equation(
                rf"\text{{Round {r}:}} \quad "  # the figure may have stepped on since
                rf"p(a_{{{j + 1}}} = {i} \mid f, e) = \frac{{t(f_{{{j + 1}}} \mid e_{{{i}}})}}"
                rf"{{\sum_i t(f_{{{j + 1}}} \mid e_i)}}"
                rf" = \frac{{{_tex(t[i])}}}{{{_tex(t.sum())}}} = {t[i] / t.sum():.3f}"
            )


def _tex(number: np.floating) -> str:
    """Four significant digits, so that a small number is not written as 0."""
    digits, _, power = f"{number:.4g}".partition("e")
    return rf"{digits} \times 10^{{{int(power)}}}" if power else digits


def _lacking(words: tuple[str, ...]) -> str:
    return f" The corpus lacks: {', '.join(words)}." if words else ""


def _ranking(ranking: Ranking, learnt: str) -> None:
    chosen = ui.pick("candidate", 0, of=ranking) % len(ranking.candidates)
    ui.show(ranking, chosen=chosen, key="channel", on_pick=lambda pick: ui.remember(candidate=pick.value))
    ui.note(
        "Shorter bars are likelier. Click a candidate for its factors, or type your own in the second box, "
        f"split by |. {learnt}"
    )
    if ranking.unknown or ranking.unknown_english:
        ui.note(
            f"{_lacking(ranking.unknown + ranking.unknown_english).strip()} Such a French word is copied and "
            f"gets the factor {FLOOR:g}, and such an English word is read as <unk>. So this ranking is weak."
        )
