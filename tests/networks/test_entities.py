import gzip
import io
import json
import random
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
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
    "a second column for nested names": TABS.replace("\n", "\tO\n").replace("\n\tO\n", "\n\n"),
    "kinds alone": TABS.replace("B-", "").replace("I-", ""),
    "the place last": re.sub(r"([BI])-(\w+)", r"\2-\1", TABS),
    "the tag first": re.sub(r"(.+)\t(.+)", r"\2\t\1", TABS),
    "quoted tabs": TABS.replace('"', '""""'),
    "kaggle": 'Sentence #,Word,POS,Tag\nSentence: 1,Ada,NNP,B-per\n,King,NNP,I-per\n,",",",",O\n,#,SYM,O\n'
    'Sentence: 2,"""",``,O\n,Oslo,NNP,B-loc\n,7,CD,O\n',
    "sentence numbers": "".join(
        f"{1 + (i > 3)}\t{line}\n" for i, line in enumerate(filter(None, TABS.split("\n")))
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike(form):
    assert read_entities(Upload("names.txt", FORMS[form].encode())) == CLEAN


def test_written_files_read_back():
    assert read_entities(Upload("names.iob2.gz", gzip.compress(CLEAN.to_conll().encode()))) == CLEAN


def read(text, name="names.txt", **choices):
    return read_entities(Upload(name, text if isinstance(text, bytes) else text.encode()), **choices)


def test_middle_tags_continue_an_entity():
    assert read("北 B-LOC\n京 M-LOC\n市 E-LOC\n好 O\n").tags == (("B-LOC", "I-LOC", "I-LOC", "O"),)


def test_two_quotation_marks_are_two_words():
    assert read('"\tO\nOslo\tB-LOC\n"\tO\n', "a.tsv").sentences == (('"', "Oslo", '"'),)


def test_two_columns_of_entities_are_a_question():
    nested = "#\thttp://a.de\t[2010]\n1\tFC\tB-ORG\tO\n2\tKöln\tI-ORG\tB-LOC\n3\tsiegt\tO\tO\n"
    with pytest.raises(InputError, match="which column holds the entity tags"):
        read(nested)
    assert read(nested, tag=3).tags == (("B-ORG", "I-ORG", "O"),)
    assert read(nested, tag=4) == Tagged((("FC", "Köln", "siegt"),), (("O", "B-LOC", "O"),))


def test_a_bad_sentence_is_named_and_the_rest_are_read():
    with pytest.warns(UserWarning, match="Sentence 3 has “B-” for a tag in row 11"):
        assert read(f"{TABS}\nto\tO\nBergen\tB-\n\n{TABS}") == CLEAN + CLEAN


NAMES = ["O", "B-PER", "I-PER", "B-LOC"]
LISTS = pd.DataFrame({"id": [0, 1], "tokens": map(list, CLEAN.sentences), "ner_tags": map(list, CLEAN.tags)})
NUMBERED = LISTS.assign(pos_tags=[[5, 5, 2, 1], [1, 5, 3]], ner_tags=[[1, 2, 0, 0], [0, 3, 0]])
EXPORTS = {
    "a.jsonl": lambda frame: frame.to_json(orient="records", lines=True),
    "a.parquet": lambda frame: frame.to_parquet(),
    "python.csv": lambda frame: frame.to_csv(),
    "numpy.csv": lambda frame: frame.map(np.array).to_csv(index=False),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_a_sentence_in_each_row(name):
    assert read(EXPORTS[name](LISTS), name) == CLEAN
    with pytest.raises(InputError, match="what the numbers mean"):
        read(EXPORTS[name](NUMBERED), name)
    assert read(EXPORTS[name](NUMBERED), name, tag_names=NAMES) == CLEAN


def test_words_and_tags_with_spaces_between():
    frame = pd.DataFrame({"text": map(" ".join, CLEAN.sentences), "labels": map(" ".join, CLEAN.tags)})
    assert read(frame.to_csv(index=False), "a.csv") == read(frame.to_csv(sep="\t"), "a.tsv") == CLEAN


def test_hugging_faces_parquet_names_its_tags():
    features = {"ner_tags": {"feature": {"names": NAMES, "_type": "ClassLabel"}, "_type": "Sequence"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    pq.write_table(pa.table(NUMBERED).replace_schema_metadata(metadata), out := io.BytesIO())
    assert read(out.getvalue(), "train.parquet") == CLEAN


def test_a_workbook_with_empty_rows_between_sentences():
    rows = [line.partition("\t")[::2] for line in TABS.splitlines()]
    pd.DataFrame(rows, columns=["Word", "Tag"]).to_excel(out := io.BytesIO(), index=False)
    assert read(out.getvalue(), "names.xlsx") == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("Just some prose.", "no column of tags"),
        ("1\tHi\thi\tINTJ\t_\t_\t0\troot\t_\t_\n", "a CoNLL-U treebank"),
        ('{"text": "Ada ran", "label": [[0, 3, "PER"]]}', "character offsets"),
        ("%PDF-1.4", "a PDF document"),
    ],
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
