"""Translation before neural networks: IBM Model 1 and the noisy channel."""

from nlpviz import ui
from nlpviz.draw import Panels
from nlpviz.io.tatoeba import read_tatoeba
from nlpviz.pages.translation.inputs import TATOEBA, uploaded_pairs
from nlpviz.translation.channel import NoisyChannel, toy_pairs, train_channel
from nlpviz.translation.figures.statistical import channel_ranking, em_rounds, likelihood_curve

PARTS = {"alignments": "IBM Model 1", "channel": "Noisy channel"}
CORPORA = {"toy": "Toy corpus", "tatoeba": "Tatoeba"}
READERS = {
    "toy": ("from nlpviz.translation.channel import toy_pairs", "toy_pairs()"),
    "tatoeba": ("from nlpviz.translation.tatoeba import read_tatoeba", "read_tatoeba().train"),
}
PAIR = ("le chat noir voit la maison bleue", "the black cat sees the blue house")
TO_TRANSLATE = ("elle voit une voiture rouge", "the cat sleeps | red a sees car she")


def statistical() -> None:
    with ui.settings():
        corpus = ui.choice("Corpus", CORPORA, key="corpus")
        rounds = ui.slider("Rounds of EM", 1, 20, 10, key="rounds")
        own = uploaded_pairs()
    row = ui.row()
    with row:
        shown = ui.choice("Part", PARTS, key="part", label_visibility="collapsed")
    if not own and corpus == "tatoeba" and not ui.need_data([TATOEBA]):
        return
    pairs = own or (ui.cached(read_tatoeba).train if corpus == "tatoeba" else ui.cached(toy_pairs))
    channel: NoisyChannel | None = ui.background("Running EM", train_channel, pairs, rounds)
    if channel is None:
        return

    french, english = PAIR if shown == "alignments" else TO_TRANSLATE
    french, english = channel.example if own else (french, english)
    with row:
        french = ui.text("French", french, key=f"{shown}-french", label_visibility="collapsed")
        name = "English" if shown == "alignments" else "Your candidates, split by |"
        english = ui.text(
            name, english, key=f"{shown}-english", label_visibility="collapsed", placeholder=name
        )
    learnt = f"Learnt from {'a toy corpus of ' * (not own and corpus == 'toy')}{channel.note}."
    if shown == "alignments":
        _alignments(channel, french, english, learnt)
        call = f"align({french!r}, {english!r})"
    else:
        _ranking(channel, french, english, learnt)
        call = f"rank({french!r}, {english.split('|')!r})"
    imported, read = ("", "nlpviz.read_pairs('pairs.tsv')") if own else READERS[corpus]
    ui.python(f"""
        import nlpviz
        {imported}

        channel = nlpviz.train_channel({read}, rounds={rounds})
        nlpviz.plot(channel.{call})
    """)


def _alignments(channel: NoisyChannel, french: str, english: str, learnt: str) -> None:
    trace = ui.cached(channel.align, french, english)

    def choose(pick: ui.Pick) -> None:
        if pick.column is not None:
            ui.remember(round=pick.step, f=pick.row, e=pick.column)

    ui.show(
        Panels([ui.cached(em_rounds, trace), likelihood_curve(trace)], [2.3, 1]), key="em", on_pick=choose
    )
    r = ui.setting("round", ui.setting("em.step", -1)) % len(
        trace.t
    )  # the round clicked, or else the one shown
    j = ui.setting("f", len(trace.french) // 3) % len(trace.french)
    t = trace.t[r, j]
    i = ui.setting("e", int(trace.t[-1, j].argmax())) % len(t)
    ui.note(f"Round {r}, “{trace.french[j]}” from “{trace.english[i]}” (click any cell). {learnt}")
    ui.equation(
        rf"p(a_{{{j + 1}}} = {i} \mid f, e) = \frac{{t(f_{{{j + 1}}} \mid e_{{{i}}})}}"
        rf"{{\sum_i t(f_{{{j + 1}}} \mid e_i)}} = \frac{{{t[i]:.5f}}}{{{t.sum():.5f}}} = {t[i] / t.sum():.3f}"
    )


def _ranking(channel: NoisyChannel, french: str, english: str, learnt: str) -> None:
    ranking = ui.cached(channel.rank, french, english.split("|"))
    figure = channel_ranking(ranking, ui.setting("candidate", 0) % len(ranking.candidates))
    ui.show(figure, key="channel", on_pick=lambda pick: ui.remember(candidate=pick.value))
    unknown = f" The corpus lacks: {', '.join(ranking.unknown)}." if ranking.unknown else ""
    ui.note(
        "Shorter bars are likelier. Click a candidate for its factors, or type your own in the second box, "
        f"split by |. {learnt}{unknown}"
    )
