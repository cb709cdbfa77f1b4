import gzip
import random
import re

import pytest
from seqeval.metrics import classification_report

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.networks.conll import read_entities
from nlpviz.networks.corpora import UNER
from nlpviz.networks.entities import entities, score_entities
from nlpviz.networks.traces import Tagged


def scores_of(gold, predicted):
    return score_entities(Tagged(gold, gold), Tagged(gold, predicted))


CLEAN = Tagged(
    (("Ada", "King", ",", "#"), ('"', "Oslo", "7")), (("B-PER", "I-PER", "O", "O"), ("O", "B-LOC", "O"))
)
TABS = 'Ada\tB-PER\nKing\tI-PER\n,\tO\n#\tO\n\n"\tO\nOslo\tB-LOC\n7\tO\n'
FORMS = {
    "tabs": TABS,
    "spaces": TABS.replace("\t", "  "),
    "windows": "\ufeff" + TABS.replace("\n", "\r\n"),
    "title and header": "My names\n\nword\ttag\n" + TABS + "\n\n",
    "lower case": TABS.replace("PER", "per").replace("\tO", "\to"),
    "bioes": TABS.replace("I-PER", "E-PER").replace("B-LOC", "S-LOC"),
    "conll 2003": "-DOCSTART- -X- -X- O\n\n" + TABS.replace("B-", "I-").replace("\t", " NNP B-NP "),
    "numbered": "# text = O O\n1\tAda\tB-PER\t-\n2\tKing\tI-PER\n3\t,\tO\n4\t#\tO\n"
    '1\t"\tO\n2\tOslo\tB-LOC\n3\t7\tO',
    "spreadsheet": 'word,tag\nAda,B-PER\nKing,I-PER\n",",O\n#,O\n,\n"""",O\nOslo,B-LOC\n7,O\n',
    "semicolons": TABS.replace("\t", ";"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike(form):
    assert read_entities(Upload("names.txt", FORMS[form].encode())) == CLEAN


def test_written_files_read_back():
    assert read_entities(Upload("names.iob2.gz", gzip.compress(CLEAN.to_conll().encode()))) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"), [("", "no lines"), ("Just some prose.", "no lines"), (TABS + "Bergen\tB-", "Line 9")]
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_entities(Upload("names.txt", text.encode()))


@pytest.mark.parametrize(("part", "counts"), [("train", (12543, 204579)), ("test", (2077, 25097))])
def test_universal_ner_is_read_whole(data, part, counts):
    text = read_entities(data(UNER[part]))
    assert (len(text.sentences), sum(map(len, text.sentences))) == counts


@pytest.mark.parametrize("prefixes", ["BI", "BIES"])
def test_scores_equal_seqevals(prefixes):
    chance = random.Random(0)
    tags = ["O"] * 4 + [f"{prefix}-{kind}" for prefix in prefixes for kind in ("LOC", "PER")]
    gold = [chance.choices(tags, k=chance.randint(1, 9)) for _ in range(300)]
    predicted = [[tag if chance.random() < 0.7 else chance.choice(tags) for tag in line] for line in gold]
    ours, theirs = scores_of(gold, predicted), classification_report(gold, predicted, output_dict=True)
    for k, kind in enumerate(("LOC", "PER", "micro avg")):
        found = ours.precision[k] / 100, ours.recall[k] / 100, ours.f1[k] / 100, ours.support[k]
        assert found == pytest.approx(tuple(theirs[kind].values()))


def test_each_mistake_gets_its_cause():
    gold = [["B-PER", "I-PER", "O", "B-LOC", "O", "B-ORG", "O", "O"]]
    predicted = [["B-PER", "O", "O", "B-ORG", "O", "O", "O", "B-PER"]]
    causes = [mistake.cause for mistake in scores_of(gold, predicted).mistakes]
    assert causes == ["wrong boundary", "wrong type", "missed", "spurious"]
    assert entities(gold[0])[0] == (0, 2, "PER")


def test_a_wrong_type_has_another_colour():
    gold, predicted = (Tagged((("aspirin",),), ((tag,),)) for tag in ("B-DRUG", "B-FOOD"))
    panels = nlpviz.plot(score_entities(gold, predicted), "sentence").figures
    assert len({re.search(r'<rect[^>]* fill="([^"]+)"', panel.body)[1] for panel in panels}) == 2
