"""How the bundled entity tagger is made."""

import copy
import random
from collections import defaultdict
from dataclasses import asdict, replace

from nlpviz.core import places
from nlpviz.core.progress import Progress, Report, part
from nlpviz.io import catalogue, hub, models
from nlpviz.io.files import replacing
from nlpviz.io.reader import read_text
from nlpviz.io.store import Trained
from nlpviz.networks.conll import read_entities
from nlpviz.networks.corpora import only_names, universal_part
from nlpviz.networks.entities import entities, iob2
from nlpviz.networks.learning import Design, fit_tagger, new_classifier, score_tagger
from nlpviz.networks.teacher import TEACHER, sentences_with_names, teacher_tags
from nlpviz.networks.traces import Entity, Tagged
from nlpviz.networks.window import WindowClassifier
from nlpviz.text.repeats import fingerprints
from nlpviz.text.tokenisers import spacy_words

WIKIPEDIA_SENTENCES = 15_000
FIRST = Design(hidden=196, spelling="affixes", dropout=0.25, steps=3500, batch=512, rate=0.004)
SECOND = replace(FIRST, steps=400, rate=0.0015)


def model_labelled_wikipedia(report: Report) -> Tagged:
    articles = map(read_text, catalogue.fetch_all(catalogue.paths("enwiki-2015")))
    sentences = [spacy_words(text) for text in sentences_with_names(articles, WIKIPEDIA_SENTENCES)]
    teacher, tokenizer = hub.load(TEACHER, "AutoModelForTokenClassification")
    teacher = copy.deepcopy(teacher).bfloat16()
    tags: list[list[str]] = []
    for done in range(0, len(sentences), 3000):
        report(Progress(done / len(sentences), "Labelling Wikipedia"))
        tags += teacher_tags(sentences[done : done + 3000], teacher, tokenizer)
    return only_names(Tagged(tuple(map(tuple, sentences)), tuple(map(tuple, tags))))


def kept_labels(report: Report) -> Tagged:
    """Labelling takes most of the time and does not depend on the vectors, so the cache keeps it."""
    path = places.cache() / f"wikipedia-entities-{WIKIPEDIA_SENTENCES}.iob2"
    if not path.exists():
        with replacing(path) as partial:
            partial.write_text(model_labelled_wikipedia(report).to_conll(), encoding="utf-8")
    return read_entities(path)


def in_lower_case(text: Tagged) -> Tagged:
    """More text from the same labels, so that a tagger leans less on capitals."""
    return Tagged(tuple(tuple(word.lower() for word in words) for words in text.sentences), text.tags)


def with_other_names(text: Tagged, donor: Tagged, seed: int = 0) -> Tagged:
    """The sentences that have entities, each swapped for one of its kind, so that known names count less."""
    chance = random.Random(seed)
    found: dict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
    for words, tags in zip(donor.sentences, donor.tags, strict=True):
        for start, end, kind in entities(tags):
            found[kind][words[start:end]] = None
    names = {kind: list(distinct) for kind, distinct in found.items()}

    sentences, new_tags = [], []
    for words, tags in zip(text.sentences, text.tags, strict=True):
        new: tuple[str, ...] = ()
        spans, done = [], 0
        for start, end, kind in entities(tags):
            new += words[done:start]
            name = chance.choice(names[kind])
            spans.append(Entity(len(new), len(new) + len(name), kind))
            new, done = new + name, end
        if spans:
            sentences.append(new + words[done:])
            new_tags.append(iob2(spans, len(sentences[-1])))
    return Tagged(tuple(sentences), tuple(new_tags))


def ner(report: Report) -> Trained:
    """Learn from everything, then settle on the conventions of the released annotation."""
    wikipedia = kept_labels(part(report, 0, 0.7))
    draft, released = universal_part("train"), universal_part("dev")
    model = new_classifier(draft, models.load("vectors"), FIRST, borrow=True)
    web = draft + released
    swapped, more = (with_other_names(web, wikipedia + web, seed) for seed in (0, 1))
    varied = web + swapped + in_lower_case(more[::3] + web[::5])
    fit_tagger(
        model, varied + wikipedia, FIRST, checkpoint=models.checkpoint("ner"), report=part(report, 0.7, 0.97)
    )
    fit_tagger(model, varied + released + released, SECOND, report=part(report, 0.97, 1))
    model.settings["learnt"] = fingerprints(web.sentences)
    return Trained(
        model,
        f"Tags people, places and organisations from a window of {FIRST.window} words: frozen skip-gram "
        f"vectors, learnt spelling vectors and {FIRST.hidden} tanh units.",
        data=["uner-english-ewt", "enwiki-2015"],
        settings=asdict(FIRST) | {"settling steps": SECOND.steps, "settling rate": SECOND.rate},
        test=test,
        notes=f"Trained on Universal NER's training part (an early draft), its development part, and "
        f"{WIKIPEDIA_SENTENCES:,} Wikipedia sentences model-labelled by {TEACHER} (MIT licence), "
        "with copies in lower case and with names swapped. Labelling takes minutes more, unless it is cached. "
        "Scores are on the released test part, with gold tokens, for exact spans and kinds. "
        "It sees nothing outside its window, and is weakest on organisations and on lower-case text.",
    )


def test(model: WindowClassifier) -> dict[str, float]:
    scores = score_tagger(model, universal_part("test"))
    overall = {"entity F1": scores.f1[-1], "precision": scores.precision[-1], "recall": scores.recall[-1]}
    return overall | {f"F1, {kind}": f1 for kind, f1 in zip(scores.kinds[:-1], scores.f1, strict=False)}
