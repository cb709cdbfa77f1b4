"""Entity tagging beside spaCy's `en_core_web_sm` (if installed), scoring beside seqeval, and the pages' other jobs."""

from functools import partial

import spacy
import torch
from seqeval.metrics import classification_report

import nlpviz
from benchmarks import timing
from nlpviz.networks.entities import score_entities

seconds = partial(timing.seconds, repeats=3)


def row(name, ours, peer="", theirs=None):
    beside = f"{peer}, {theirs:.3f} s | {theirs / ours:.1f}x" if theirs else " | "
    print(f"| {name} | {ours:.3f} s | {beside} |")


def main():
    torch.set_num_threads(1)
    (train, test), tagger = nlpviz.universal_ner(), nlpviz.load("ner")
    print("| Job | nlpviz | Peer | Speed-up |\n|---|---|---|---|")

    theirs = None
    if spacy.util.is_package("en_core_web_sm"):
        nlp = spacy.load("en_core_web_sm", enable=["ner"])
        theirs = seconds(lambda: list(nlp.pipe(spacy.tokens.Doc(nlp.vocab, list(s)) for s in test.sentences)))
    row("Tag 25,097 words", seconds(lambda: tagger.tag(test.sentences)), "spaCy", theirs)
    row("Tag 204,579 words", seconds(lambda: tagger.tag(train.sentences), repeats=1))

    gold, predicted = list(map(list, test.tags)), tagger.tag(test.sentences)
    tagged = tagger.tagged(test.sentences)
    theirs = seconds(lambda: classification_report(gold, predicted))
    row("Score 2,077 sentences", seconds(lambda: score_entities(test, tagged)), "seqeval", theirs)

    vectors = nlpviz.load("vectors")
    row(
        "The Train tab's default",
        seconds(lambda: nlpviz.train_tagger(train, vectors, held_out=test), repeats=1),
    )
    for name, expression in {"2": "(x + y) z", "200": "x" + " + tanh(x y) z" * 50}.items():
        trace = nlpviz.backpropagate(expression, {"x": 1, "y": 2, "z": 3})
        row(f"Draw a flow graph of {name} operations", seconds(lambda trace=trace: nlpviz.plot(trace)))


if __name__ == "__main__":
    main()
