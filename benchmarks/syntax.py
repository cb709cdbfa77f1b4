"""Tagging and parsing beside spaCy's en_core_web_sm, which must be installed. One thread, CPU time."""

import gc
import time

import spacy
import torch
from spacy.tokens import Doc

import nlpviz
from benchmarks.timing import seconds
from nlpviz.io import catalogue
from nlpviz.syntax.recipes import ewt


def main():
    torch.set_num_threads(1)
    parser, nlp = nlpviz.load("parser"), spacy.load("en_core_web_sm", exclude=["ner"])
    test, train = ([tree.words for tree in ewt(split)] for split in ("test", "train"))
    inputs = {"One sentence": (test[1:2], 20), "EWT test": (test, 3), "EWT train": (train, 1)}
    gc.freeze()  # as the app does: a full collection of the imports' objects would fall on whichever job is running
    print("| Input | Words | nlpviz, words/s | spaCy, words/s | Ratio |\n|---|---|---|---|---|")
    for name, (sentences, repeats) in inputs.items():
        words = sum(map(len, sentences))
        ours = seconds(lambda s=sentences: parser.parse(s), repeats=repeats)
        theirs = seconds(
            lambda s=sentences: list(nlp.pipe(Doc(nlp.vocab, each) for each in s)), repeats=repeats
        )
        print(f"| {name} | {words:,} | {words / ours:,.0f} | {words / theirs:,.0f} | {theirs / ours:.1f}x |")

    path = catalogue.fetch("ud-english-ewt/en_ewt-ud-test.conllu.gz")
    trees = nlpviz.read_treebank(path)
    others = {
        "`parser-feedforward`": lambda: nlpviz.load("parser-feedforward").parse(test),
        "`parser-linear`": lambda: nlpviz.load("parser-linear").parse(test),
        "`read_treebank`": lambda: nlpviz.read_treebank(path),
        "`transitions`": lambda: [nlpviz.transitions(tree) for tree in trees],
    }
    print("\n| On EWT test | Words/s |\n|---|---|")
    for name, work in others.items():
        print(f"| {name} | {sum(map(len, test)) / seconds(work, repeats=3):,.0f} |")

    scores, start = [], time.process_time()
    nlpviz.train_parser(
        ewt("dev"),
        report=lambda p: "LAS" in p.curves and scores.append((time.process_time() - start, p.curves["LAS"])),
    )
    print("\nThe Train tab's default: LAS {1:.0f} after {0:.1f} s".format(*scores[0]), end="")
    print(", and {1:.0f} after {0:.1f} s.".format(*scores[-1]))


if __name__ == "__main__":
    main()
