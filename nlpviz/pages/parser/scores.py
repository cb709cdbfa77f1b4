"""UAS and LAS of one tree, which the user may type."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.parser.inputs import TYPED_TREE, Input, choose_parser, choose_sentence


def show(given: Input) -> None:
    sentence, gold, _, where = choose_sentence(given)
    ui.tie("parse", to=sentence.words)
    is_typed = bool(ui.setting("parse", "").strip())
    own = None if gold and is_typed else ui.call(choose_parser(given).decide, sentence).tree
    arcs = ui.text("Tree to score", own.typed_arcs if own else "", key="parse", help=TYPED_TREE)
    tree = ui.call(sentence.with_arcs, arcs) if is_typed else own
    right = gold or own
    assert tree and right
    ui.show(tree, key="scored", gold=right)
    scores = ui.call(nlpviz.attachment_scores, [tree], [right])
    ui.metrics(
        {
            "UAS: words with the right head": f"{scores.right_heads} / {scores.words} = {scores.uas:.1f}%",
            "LAS: with the right label too": f"{scores.right_arcs} / {scores.words} = {scores.las:.1f}%",
        }
    )
    if where:
        ui.note(where)
    if not gold:
        ui.note(
            "This text has no gold tree, so the parser's own stands in. Change a head above, to see the cost."
        )
