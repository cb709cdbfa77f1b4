"""Four things that tell a parser which arcs are likely: distance, valency, what lies between, and the words."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, bars, chart, heatmap
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, ORANGE
from nlpviz.io.tables import Columns
from nlpviz.syntax.census import Census
from nlpviz.syntax.figures.layout import isolated, short

HEIGHT, FURTHEST, MOST_DEPENDANTS, ROWS = 350, 12, 6, 12


def distance_chart(census: Census) -> go.Figure:
    shares = np.zeros(2 * FURTHEST + 1)
    for distance, count in census.distances.items():
        shares[np.clip(distance, -FURTHEST, FURTHEST) + FURTHEST] += count / census.arcs
    x = np.arange(-FURTHEST, FURTHEST + 1)
    sides = (("before its head", x < 0, ORANGE), ("after its head", x > 0, BLUE))
    traces = [
        go.Bar(x=x[side], y=shares[side], name=name, marker_color=colour) for name, side, colour in sides
    ]
    places = [-FURTHEST, -8, -4, -1, 1, 4, 8, FURTHEST]
    names = [f"≤ −{FURTHEST}", "−8", "−4", "−1", "1", "4", "8", f"≥ {FURTHEST}"]
    across, up = "words from the head to the dependant", "share of arcs"
    return chart(
        *traces,
        alt="The share of arcs at each distance from head to dependant.",
        x=across,
        y=up,
        height=HEIGHT,
        table={across: [names[0], *x[1:-1].tolist(), names[-1]], up: shares},
        barmode="overlay",
        xaxis={"tickvals": places, "ticktext": names},
        yaxis={"tickformat": ".0%", "ticklabelstandoff": 10},
    )


def valency_chart(census: Census) -> go.Figure:
    tags = [tag for tag, _ in census.tags.most_common()]
    shares = np.zeros((len(tags), MOST_DEPENDANTS + 1))
    for row, tag in enumerate(tags):
        for dependants, count in census.valency[tag].items():
            shares[row, min(dependants, MOST_DEPENDANTS)] += count / census.tags[tag]
    columns = [*map(str, range(MOST_DEPENDANTS)), f"{MOST_DEPENDANTS}+"]
    return heatmap(
        shares[:ROWS],
        rows=[short(tag) for tag in tags[:ROWS]],
        columns=columns,
        table={
            "part of speech": tags,
            **{f"share with {n} dependants": shares[:, k] for k, n in enumerate(columns)},
        },
        alt="For each part of speech, how many dependants its words have.",
        x="dependants of the word",
        y="part of speech",
        value="share of the row",
        numbers=".0%",
        limit=1,
        height=HEIGHT,
    )


def between_chart(census: Census) -> go.Figure:
    rows = census.between.most_common()
    tags, shares = [short(tag) for tag, _ in rows], [100 * count / census.arcs for _, count in rows]
    alt, value = "How often an arc passes over each part of speech.", "% of arcs that pass over such a word"
    table: Columns = {"part of speech": tags, value: shares}
    return bars(tags[:ROWS], shares[:ROWS], alt=alt, value=value, numbers=".1f", height=HEIGHT, table=table)


def pairs_chart(census: Census) -> go.Figure:
    rows = census.pairs.most_common()
    names = [f"{isolated(short(h))} → {isolated(short(d))} ({short(label)})" for (h, label, d), _ in rows]
    counts, value = [count for _, count in rows], "arcs, head → dependant"
    alt = "The commonest pairs of a head and its dependant."
    table: Columns = {"head → dependant (label)": names, "arcs": counts}
    return bars(names[:ROWS], counts[:ROWS], alt=alt, value=value, numbers=",d", height=HEIGHT, table=table)


@draws(Census, "distance")
def distance_panels(census: Census) -> Panels:
    return Panels([distance_chart(census), valency_chart(census)])


@draws(Census, "words")
def word_panels(census: Census) -> Panels:
    return Panels([between_chart(census), pairs_chart(census)])


@draws(Census)
def census_panels(census: Census) -> Panels:
    return Panels([distance_panels(census), word_panels(census)], stacked=True)
