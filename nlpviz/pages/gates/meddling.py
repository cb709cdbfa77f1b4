"""Finding the units that do a job, and clamping them to see what is lost."""

import re

import numpy as np

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.pages.gates.choosing import STORY, Reader, caveats, prepared, reader, value_of
from nlpviz.recurrent import units
from nlpviz.recurrent.figures.units import SHOWN, clamp_view, passage_list, ranking_view
from nlpviz.recurrent.reading import clampable
from nlpviz.recurrent.tasks import TASKS
from nlpviz.recurrent.traces import Clamp, UnitRanking

SPAN = "a span that I select"


def find_units(text: str) -> None:
    with ui.settings():
        chosen = reader()
        shown = prepared(text, chosen)
        names = units.properties_of(shown)
        default = "position in the line" if "\n" in shown else None
        track = ui.select("Units that track", [*names, SPAN], key="track", default=default)
        value = value_of(chosen, "in the value")
        word = re.search(r"(?<= )\w{3,}", shown)
        first, last = (word.start(), word.end() - 1) if word else (0, 0)
        if track == SPAN:
            first = ui.number("From character", 0, len(shown) - 1, first, key="from")
            last = ui.number("to character", 0, len(shown) - 1, last, key="to")
    first, last = sorted((first, last))
    trace = chosen.read(shown)
    signal = units.selection(shown, first, last + 1) if track == SPAN else track
    ranking = units.rank_units(trace, signal, name=value)
    rank = int(np.clip(ui.setting("rank", 0), 0, min(trace.units, 8) - 1))

    def picked(pick: ui.Pick) -> None:
        if pick.panel == 1:
            ui.remember(rank=pick.row or None)
        elif track == SPAN and first == last:  # the second click of a selection
            ui.remember(**{"from": first, "to": pick.value, "rank": None})
        else:
            ui.remember(**{"track": SPAN, "from": pick.value, "to": pick.value, "rank": None})

    ui.show(ranking_view(ranking, rank=rank), key="ranking", on_pick=picked)
    part = f"The first {SHOWN} characters are painted, and all are ranked on. " * (len(shown) > SHOWN)
    ui.note(f"{caveats(text, trace)}{part}Click a bar for its unit, or two characters to select a span.")
    _elsewhere(chosen, ranking)
    code = f"selection(text, {first}, {last + 1})" if track == SPAN else repr(track)
    ui.python(f"""
        import nlpviz
        from nlpviz.recurrent.units import rank_units, selection

        text = {shown!r}
        ranking = rank_units(nlpviz.gates(text, {chosen.code}), {code}, name={value!r})
        nlpviz.plot(ranking, rank={rank})
    """)


def _elsewhere(chosen: Reader, ranking: UnitRanking) -> None:
    task = TASKS.get(chosen.network.task)
    more, source = (task.sample(600)[0], "more of its task") if task else (STORY, "a short story")
    if len(ranking.text) > len(more) / 2:
        more, source = ranking.text, "this text"
    found = units.passages(ranking, chosen.read(more))
    best = ", ".join(map(str, ranking.units[: units.voters(ranking)]))
    who = f"units {best} do" if "," in best else f"unit {best} does"
    ending = ", and how closely (1 is a full match):" if found else ": nowhere."
    ui.note(f"Where else {who} this, in {source}{ending}")
    if found:
        ui.show(passage_list(more, found), key="passages")


def clamp(text: str) -> None:
    with ui.settings():
        chosen = reader()
        name = ui.choice(
            "Clamp", clampable(chosen.network), key="clamp", help="“hidden” at 0 silences a unit."
        )
        level = ui.slider("at", -1.0 if name == "hidden" else 0.0, 1.0, 0.0, key="at", step=0.05)
        typed = ui.text("in the units", key="units", placeholder="all, or 3, 40-49")
        shown = prepared(text, chosen)
    free = chosen.read(shown)
    held = Clamp(name, level, _unit_numbers(typed, free.units), chosen.layer)
    clamped = chosen.read(shown, held)
    step = ui.setting("step", -1)
    figure = clamp_view(free, clamped, step=step if step >= 0 else None)
    ui.show(figure, key="clamp", on_pick=lambda pick: ui.remember(step=pick.value))
    changed = np.mean(np.not_equal(free.answers, clamped.answers))
    figures = {"Likeliest answers that change": f"{changed:.0%}"}
    if free.surprise is not None and clamped.surprise is not None and len(shown) > 1:
        figures["Bits a character, free"] = f"{free.surprise.mean():.2f}"
        figures["Bits a character, clamped"] = f"{clamped.surprise.mean():.2f}"
    ui.metrics(figures)
    part = f"The first {SHOWN} characters are painted. " * (len(shown) > SHOWN)
    ui.note(f"{caveats(text, free)}{part}Click a character to compare the answers after it.")
    ui.python(f"""
        import nlpviz
        from nlpviz.recurrent.figures.units import clamp_view
        from nlpviz.recurrent.traces import Clamp

        text = {shown!r}
        clamped = nlpviz.gates(text, {chosen.code}, clamp={held!r})
        clamp_view(nlpviz.gates(text, {chosen.code}), clamped)
    """)


def _unit_numbers(typed: str, count: int) -> tuple[int, ...] | None:
    if typed.strip().lower() in ("", "all"):
        return None
    numbers: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", typed).strip(" ,;")):
        if not (match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)):
            raise InputError(f"“{part[:20]}” is not a unit: write numbers and ranges, such as 3, 40-49.")
        low, high = sorted((int(match[1]), int(match[2] or match[1])))
        if high >= count:
            raise InputError(f"There is no unit {high}: they run from 0 to {count - 1}.")
        numbers.update(range(low, high + 1))
    return tuple(sorted(numbers))
