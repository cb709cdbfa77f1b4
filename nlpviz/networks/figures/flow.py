"""The flow graph: values above the nodes going forward, gradients below them coming back."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

import numpy as np

from nlpviz.draw import Canvas, Drawing, Mark, Stepper, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, GREY, INK, LINE, MUTED, ORANGE, PANEL, PAPER, RED, WIDTH, fade
from nlpviz.networks.figures.layout import Layout, Point, lay_out
from nlpviz.networks.graph import Graph
from nlpviz.networks.notation import NOTATION, caption, local_rule, number
from nlpviz.networks.traces import Backprop

RADIUS = 20
TALLEST = 370
KEY = 26  # the strip under the graph


@draws(Backprop)
def backprop_stepper(trace: Backprop) -> Stepper:
    """One step for each node forward, and one back. A click reports the node."""
    canvas, layout = Canvas(), lay_out(trace.graph)
    forward = {node: k for k, (direction, node) in enumerate(trace.steps) if direction == "forward"}
    back = {node: k for k, (direction, node) in enumerate(trace.steps) if direction == "backward"}
    draw_edges(canvas, trace.graph, layout)
    for flow in trace.flows:
        start, end = edge_ends(trace.graph, layout, flow.node, flow.slot)
        wire(canvas, end, start, colour=ORANGE, thickness=3, mark=Mark(steps=back[flow.node]))
    for k, (direction, node) in enumerate(trace.steps[1:], 1):
        glow = fade(BLUE if direction == "forward" else ORANGE, 0.35)
        canvas.circle(*layout.routes[node][0], RADIUS + 7, fill=glow, stroke=None, steps=k)
    draw_nodes(canvas, trace.graph, layout)
    draw_values(canvas, trace, layout, forward)

    draw_products(canvas, trace, layout, back)
    draw_gradients(canvas, trace, layout, back)
    draw_fault(canvas, trace, layout, Mark(steps=len(trace.steps) - 1))
    output = trace.graph.labels[-1]
    key = {"value": BLUE, f"gradient ∂{output}/∂node": ORANGE, "on edges: local × upstream gradient": MUTED}
    drawing = finish(canvas, trace, layout, key, f"The flow graph of {output}, with values and gradients")
    return Stepper(drawing, [caption(trace, step) for step in trace.steps], start=-1, seconds=1.4)


@draws(Backprop, "values")
def fed_graph(trace: Backprop, placeholders: Collection[str] = ()) -> Drawing:
    """The graph with whatever values exist so far. Placeholders are dashed."""
    canvas, layout = Canvas(), lay_out(trace.graph)
    draw_edges(canvas, trace.graph, layout)
    draw_nodes(canvas, trace.graph, layout, placeholders)
    draw_values(canvas, trace, layout, {})
    for (x, y), gradient in zip((route[0] for route in layout.routes), trace.gradients, strict=True):
        if np.isfinite(gradient):
            canvas.text(x, y + RADIUS + 11, number(gradient), size=15, colour=ORANGE, bold=True)
    draw_fault(canvas, trace, layout, Mark())
    title = "value" if np.isfinite(trace.values).any() else "no values yet"
    key = {title: BLUE, "solid box: variable": MUTED, "dashed box: placeholder": MUTED}
    key |= {"gradient": ORANGE} if trace.flows else {}
    return finish(canvas, trace, layout, key, "The flow graph, with the values computed so far")


@draws(Graph)
def empty_graph(graph: Graph, placeholders: Collection[str] = ()) -> Drawing:
    return fed_graph(graph.evaluate({}, None), placeholders)


def edge_ends(graph: Graph, layout: Layout, node: int, slot: int) -> tuple[Point, Point]:
    """The last stretch of an edge. Two arguments arrive a little apart, the upper one above."""
    stops = [layout.last_stop(argument, node) for argument in graph.nodes[node].arguments]
    (x0, y0), (x, y) = stops[slot], layout.routes[node][0]
    side = 0 if len(stops) == 1 else -1 if (y0, slot) < (stops[1 - slot][1], 1 - slot) else 1
    return (x0 + RADIUS + 2, y0), (x - RADIUS, y + 7 * side)


def wire(canvas: Canvas, start: Point, end: Point, *, colour: str, thickness: float, mark: Mark) -> None:
    middle = (start[0] + end[0]) / 2
    bends = (middle, start[1]), (middle, end[1])
    canvas.line(start, *bends, end, curve=True, arrow=True, colour=colour, thickness=thickness, **mark)


def draw_edges(canvas: Canvas, graph: Graph, layout: Layout) -> None:
    for i, node in enumerate(graph.nodes):
        for (x0, y0), (x, y) in pairwise(layout.routes[i]):
            bends = ((x0 + x) / 2, y0), ((x0 + x) / 2, y)
            canvas.line((x0 + RADIUS + 2, y0), *bends, (x + RADIUS + 2, y), curve=True, colour=GREY)
        for slot in range(len(node.arguments)):
            wire(canvas, *edge_ends(graph, layout, i, slot), colour=GREY, thickness=1.5, mark=Mark())


def label_place(start: Point, end: Point, taken: list[Point]) -> Point:
    """The point of an edge, near its middle, that is clear of the labels so far."""

    def along(t: float) -> Point:
        across, down = 1.5 * t * (1 - t) + t**3, t * t * (3 - 2 * t)  # the curve that `wire` draws
        return start[0] + across * (end[0] - start[0]), start[1] + down * (end[1] - start[1])

    x, y = along(0.5)
    choices = [*map(along, (0.5, 0.4, 0.6, 0.3, 0.7)), (x, y - 36), (x, y + 36)]
    clear = (p for p in choices if all(abs(p[0] - u) > 52 or abs(p[1] - v) > 34 for u, v in taken))
    taken.append(next(clear, choices[0]))
    return taken[-1]


def draw_nodes(canvas: Canvas, graph: Graph, layout: Layout, placeholders: Collection[str] = ()) -> None:
    for i, (node, label) in enumerate(zip(graph.nodes, graph.labels, strict=True)):
        x, y = layout.routes[i][0]
        if node.arguments:
            symbol = NOTATION[node.operation].symbol
            size: float = 22 if len(symbol) == 1 else 15
            canvas.circle(x, y, RADIUS, symbol, stroke=MUTED, size=size, pick=i, tip=label)
        elif node.operation == "constant":
            canvas.box(x - 22, y - 14, 44, 28, label, fill=PANEL, stroke=LINE, size=min(16, 76 / len(label)))
        else:
            size, dashed = min(19, 40 / text_width(label, 1)), node.name in placeholders
            fill = PAPER if dashed else fade(BLUE, 0.16)
            canvas.box(x - 22, y - 17, 44, 34, label, fill=fill, stroke=INK, dashed=dashed, size=size, pick=i)


def draw_values(canvas: Canvas, trace: Backprop, layout: Layout, computed_at: dict[int, int]) -> None:
    for i, (node, label) in enumerate(zip(trace.graph.nodes, trace.graph.labels, strict=True)):
        x, y = layout.routes[i][0][0], layout.routes[i][0][1] - RADIUS - 11
        known = bool(np.isfinite(trace.values[i]))
        if node.arguments and (not known or i in computed_at):
            canvas.text(x, y, label, size=15, colour=MUTED, steps=(0, computed_at[i] if known else None))
        if known and node.operation != "constant":
            text = f"{label} = {number(trace.values[i])}" if node.arguments else number(trace.values[i])
            canvas.text(x, y, text, size=15, colour=BLUE, bold=True, steps=(computed_at.get(i, 0), None))


def draw_products(canvas: Canvas, trace: Backprop, layout: Layout, passed_at: dict[int, int]) -> None:
    """Local times upstream gradient, on each edge."""
    taken = [(x, y + rise) for (x, y), *_ in layout.routes for rise in (-20, 20)]
    for flow in trace.flows:
        start, end = edge_ends(trace.graph, layout, flow.node, flow.slot)
        x, y = label_place(start, end, taken)
        rows, room = [number(flow.local, 2), f"× {number(flow.upstream, 2)}"], end[0] - start[0]
        if room > 190:
            rows.append(f"= {number(flow.local * flow.upstream, 2)}")
        if room > 110:
            rows = [" ".join(rows)]
        width, height = max(text_width(row, 14) for row in rows) + 6, 4 + 15 * len(rows)
        rule = local_rule(trace, flow)
        tip = f"local gradient {rule} = {number(flow.local)}, times upstream {number(flow.upstream)}"
        with canvas.group(x, y - height / 2, steps=(passed_at[flow.node], None), tip=tip):
            canvas.box(-width / 2, 0, width, height, fill=PAPER, stroke=fade(ORANGE, 0.7))
            for k, row in enumerate(rows):
                canvas.text(0, 10 + 15 * k, row, size=14)


def draw_gradients(canvas: Canvas, trace: Backprop, layout: Layout, passed_at: dict[int, int]) -> None:
    """Under each node, the sum of what has come back to it so far."""
    arrivals = {node: {k: [1.0]} for k, (direction, node) in enumerate(trace.steps) if direction == "seed"}
    for flow in trace.flows:
        sums = arrivals.setdefault(flow.argument, {})  # step -> the terms by then
        sums[passed_at[flow.node]] = [*next(reversed(sums.values()), []), flow.local * flow.upstream]
    for node, sums in arrivals.items():
        x, y = layout.routes[node][0]
        for steps, terms in zip(pairwise([*sums, len(trace.steps)]), sums.values(), strict=True):
            rows = [number(sum(terms))]
            if len(terms) > 1:
                added = " + ".join(number(term, 2) for term in terms).replace("+ −", "− ")
                rows = [added if len(added) <= 15 else f"{len(terms)} edges", f"= {rows[0]}"]
            for k, row in enumerate(rows):
                canvas.text(x, y + RADIUS + 11 + 17 * k, row, size=15, colour=ORANGE, bold=True, steps=steps)


def draw_fault(canvas: Canvas, trace: Backprop, layout: Layout, mark: Mark) -> None:
    if trace.fault:
        x, y = layout.routes[trace.fault.node][0]
        width = text_width(trace.fault.reason, 15) + 16
        left = max(min(x - width / 2, layout.width - width - 2), 2)
        with canvas.group(**mark):
            canvas.circle(x, y, RADIUS + 4, fill="none", stroke=RED, thickness=4)
            canvas.box(left, y + RADIUS + 8, width, 24, trace.fault.reason, fill=PAPER, stroke=RED, size=15)


def finish(canvas: Canvas, trace: Backprop, layout: Layout, key: dict[str, str], alt: str) -> Drawing:
    x, y = 30.0, layout.height + KEY / 2 + (8 if trace.fault else 0)
    for text, colour in key.items():
        canvas.text(x, y, text, size=14, colour=colour, anchor="start", bold=colour != MUTED)
        x += text_width(text, 14) + 26
    table = {"node": trace.graph.labels, "value": trace.values.tolist(), "gradient": trace.gradients.tolist()}
    small = canvas.drawing(max(layout.width, x), y + KEY / 2, alt=alt, table=table)
    zoom = max(1, min(WIDTH / small.width, TALLEST / small.height, 1.4))  # for the back of the room
    body = f'<g transform="scale({zoom:.3f})">{small.body}</g>'
    return replace(small, width=small.width * zoom, height=small.height * zoom, body=body)
