"""Translation before neural networks: IBM Model 1 and the noisy channel."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.translation.inputs import chosen_pairs, tatoeba
from nlpviz.translation.traces import Alignments, Ranking

PARTS = {"alignments": "IBM Model 1", "channel": "Noisy channel"}
CORPORA = {"toy": "Toy corpus", "tatoeba": "Tatoeba"}
PAIR = ("le chat noir voit la maison bleue", "the black cat sees the blue house")
TO_TRANSLATE = ("elle voit une voiture rouge", "the cat sleeps | red a sees car she")


def statistical() -> None:
    with ui.settings():
        chosen = chosen_pairs("Corpus", CORPORA, key="corpus")
        rounds = ui.slider("Rounds of EM", 1, 20, 10, key="rounds")
    row = ui.row()
    with row:
        shown = ui.choice("Part", PARTS, key="part", label_visibility="collapsed")
    if chosen == "tatoeba":
        if not (corpus := tatoeba()):
            return
        pairs = corpus.train
    else:
        pairs = ui.call(nlpviz.toy_pairs) if isinstance(chosen, str) else chosen
    if not (channel := ui.background("Running EM", nlpviz.train_channel, pairs, rounds=rounds)):
        return

    french, english = PAIR if shown == "alignments" else TO_TRANSLATE
    french, english = channel.example if pairs is chosen else (french, english)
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
        _alignments(ui.call(channel.align, french, english), learnt)
    else:
        ui.name_model("IBM Model 1 with Kneser-Ney trigrams")
        _ranking(ui.call(channel.rank, french, english.split("|")), learnt)


def _alignments(trace: Alignments, learnt: str) -> None:
    def choose(pick: ui.Pick) -> None:
        if pick.column is not None:
            ui.remember(round=pick.step, f=pick.row, e=pick.column)

    ui.show(trace, "likelihood", key="em", on_pick=choose)
    # The round that was clicked, or else the one that a link opens at.
    r = ui.pick("round", ui.setting("em.step", -1), of=trace) % len(trace.t)
    j = ui.pick("f", len(trace.french) // 3, of=trace) % len(trace.french)
    t = trace.t[r, j]
    i = ui.pick("e", int(trace.t[-1, j].argmax()), of=trace) % len(t)
    ui.note(f"Round {r}, “{trace.french[j]}” from “{trace.english[i]}” (click any cell). {learnt}")
    ui.equation(
        rf"p(a_{{{j + 1}}} = {i} \mid f, e) = \frac{{t(f_{{{j + 1}}} \mid e_{{{i}}})}}"
        rf"{{\sum_i t(f_{{{j + 1}}} \mid e_i)}} = \frac{{{t[i]:.5f}}}{{{t.sum():.5f}}} = {t[i] / t.sum():.3f}"
    )


def _ranking(ranking: Ranking, learnt: str) -> None:
    chosen = ui.pick("candidate", 0, of=ranking) % len(ranking.candidates)
    ui.show(ranking, chosen=chosen, key="channel", on_pick=lambda pick: ui.remember(candidate=pick.value))
    unknown = f" The corpus lacks: {', '.join(ranking.unknown)}." if ranking.unknown else ""
    ui.note(
        "Shorter bars are likelier. Click a candidate for its factors, or type your own in the second box, "
        f"split by |. {learnt}{unknown}"
    )
