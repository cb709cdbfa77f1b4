"""Where a flow graph's nodes go: in columns from left to right, with few crossings (Sugiyama's method)."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from nlpviz.draw.theme import WIDTH
from nlpviz.networks.graph import Graph

Point = tuple[float, float]
Stop = tuple[int, int]  # (node, column): the node itself, or its value on the way through a later column
NODE_ROOM, WIRE_ROOM, MARGIN = 92, 30, 54
SUM_ROOM = 128  # for a node with several users, whose sum of gradients takes two lines


class Layout(NamedTuple):
    width: float
    height: float
    routes: list[list[Point]]  # for each node: its own place, then one in each column that its value crosses
    columns: list[int]

    def last_stop(self, argument: int, user: int) -> Point:
        return self.routes[argument][self.columns[user] - self.columns[argument] - 1]


def lay_out(graph: Graph) -> Layout:
    # Each node stands as late as it can, just before its first user.
    before_output = [0] * len(graph.nodes)
    for i, node in reversed(list(enumerate(graph.nodes))):
        for j in node.arguments:
            before_output[j] = max(before_output[j], before_output[i] + 1)
    last = max(before_output)
    columns = [last - distance for distance in before_output]

    feeds: dict[Stop, list[Stop]] = defaultdict(list)
    fed_by: dict[Stop, list[Stop]] = defaultdict(list)
    stops: list[list[Stop]] = [[] for _ in range(last)] + [[(len(columns) - 1, last)]]
    for column in range(last, 0, -1):  # from the output back, so that a tree starts with no crossings
        for i, _ in stops[column]:
            for j in graph.nodes[i].arguments if columns[i] == column else (i,):
                if not feeds[j, column - 1]:
                    stops[column - 1].append((j, column - 1))
                feeds[j, column - 1].append((i, column))
                fed_by[i, column].append((j, column - 1))

    uses = Counter(j for node in graph.nodes for j in node.arguments)
    node_room = [SUM_ROOM if uses[i] > 1 else NODE_ROOM for i in range(len(columns))]
    y: dict[Stop, float] = {}

    def settle(column: list[Stop], neighbours: dict[Stop, list[Stop]]) -> None:
        """Move each stop level with its neighbours, then push apart those that overlap."""
        wish = {s: fmean(y[n] for n in neighbours[s]) if neighbours[s] else y.get(s, 0.0) for s in column}
        column.sort(key=wish.__getitem__)
        room = [node_room[i] if columns[i] == at else WIRE_ROOM for i, at in column]
        places = [wish[column[0]]]
        for stop, (above, below) in zip(column[1:], pairwise(room), strict=True):
            places.append(max(wish[stop], places[-1] + (above + below) / 2))
        excess = fmean(places) - fmean(wish.values())
        y.update((stop, place - excess) for stop, place in zip(column, places, strict=True))

    for _ in range(3):
        for stack in reversed(stops):
            settle(stack, feeds)
        for stack in stops:
            settle(stack, fed_by)

    pitch = min(max((WIDTH - 2 * MARGIN) / max(last, 1), 132), 260)
    top, bottom = min(y.values()), max(y.values())
    stretch = min(max(200 / max(bottom - top, 1), 1), 1.5)  # a small graph may as well be roomy
    routes: list[list[Point]] = [[] for _ in columns]
    for stack in stops:
        for i, column in stack:
            routes[i].append((MARGIN + pitch * column, 42 + stretch * (y[i, column] - top)))
    return Layout(2 * MARGIN + pitch * last, 92 + stretch * (bottom - top), routes, columns)
