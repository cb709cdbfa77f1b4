"""How a parser did on a treebank."""

from nlpviz.draw import Drawing, Table
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.syntax.figures.arcs import tree_drawing
from nlpviz.syntax.traces import Evaluation
from nlpviz.syntax.trees import Tree

WORST = 200


@draws(Evaluation)
def worst_table(evaluation: Evaluation) -> Table:
    """The sentences with most wrong arcs."""
    worst, scores = evaluation.worst[:WORST], evaluation.scores
    columns: Columns = {
        "Tree": [evaluation.numbers[i] for i in worst],
        "Wrong arcs": [scores[i].words - scores[i].right_arcs for i in worst],
        "Words": [scores[i].words for i in worst],
        "Sentence": [evaluation.gold[i].text for i in worst],
    }
    return Table(columns, "The sentences with most wrong arcs.", height=300)


@draws(Evaluation, "example")
def example_drawing(evaluation: Evaluation) -> Drawing:
    """One parse against its gold tree."""
    gold = one_line_long(evaluation.gold)
    return tree_drawing(evaluation.parsed[evaluation.gold.index(gold)], gold=gold)


def one_line_long(trees: list[Tree]) -> Tree:
    """The first tree that is nearest to filling one line of a drawing."""
    return min(trees, key=lambda tree: abs(len(tree) - 11))
