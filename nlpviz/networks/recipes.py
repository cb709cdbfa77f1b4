"""How the bundled entity tagger is made."""

import copy
from dataclasses import asdict, replace

from nlpviz.core import places
from nlpviz.core.progress import Progress, Report, part
from nlpviz.io import catalogue, hub, models
from nlpviz.io.files import read_text, replacing
from nlpviz.io.store import Trained
from nlpviz.networks.augmentation import in_lower_case, with_other_names
from nlpviz.networks.conll import read_entities
from nlpviz.networks.corpora import only_names, universal_part
from nlpviz.networks.learning import Design, fit_tagger, new_classifier, score_tagger
from nlpviz.networks.teacher import TEACHER, sentences_with_names, teacher_tags
from nlpviz.networks.traces import Tagged
from nlpviz.networks.window import WindowClassifier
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
