import numpy as np
import pytest
import spacy

from nlpviz import InputError
from nlpviz.syntax import levels
from nlpviz.syntax.english import looks_english
from nlpviz.syntax.traces import Analysis, Entity
from nlpviz.syntax.trees import Tree
from nlpviz.text.pronunciation import ipa, phones


@pytest.mark.parametrize(
    ("word", "sounds"),
    [("Thought", "θɔt"), ("about", "əba\u0301ʊt"), ("don’t", "doʊnt"), ("xqzv", ""), ("🙂", "")],
)
def test_sounds(word, sounds):
    assert ipa(phones(word)) == sounds


@pytest.mark.parametrize(
    ("text", "word", "sounds"),
    [
        ("Dr. Smith lives on Mulholland Dr.", 0, "D AA1 K T ER0"),
        ("Dr. Smith lives on Mulholland Dr.", 2, "L IH1 V Z"),
        ("Dr. Smith lives on Mulholland Dr.", 5, "D R AY1 V"),
        ("Yesterday Dr. Smith left.", 1, "D AA1 K T ER0"),
        ("We saw St. Paul from Baker St.", 2, "S EY1 N T"),
        ("We saw St. Paul from Baker St.", 6, "S T R IY1 T"),
        ("I will read it.", 2, "R IY1 D"),
        ("I have read it.", 2, "R EH1 D"),
        ("They will record a record.", 2, "R AH0 K AO1 R D"),
        ("They will record a record.", 4, "R EH1 K ER0 D"),
        ("I won't go.", 1, "W OW1"),
        ("I didn't go.", 2, "AH0 N T"),
        ("The cat's toy broke.", 2, "S"),
        ("The US helped us.", 1, "Y UW1 EH1 S"),
    ],
)
def test_a_word_sounds_as_it_does_in_its_sentence(text, word, sounds):
    assert levels.read_levels(text).sentences[0].sounds[word] == tuple(sounds.split())


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Buffalo buffalo buffalo.", True),
        ("The wombat nibbled turnips.", True),
        ("Le chat mange la souris dans le jardin.", False),
        ("我们明天去湖边散步。", False),
    ],
)
def test_other_languages_are_told_from_rare_english(text, english):
    assert looks_english(text) == english


def test_a_surname_continues_the_full_name():
    def sentence(words, tags, *entities):
        return Analysis(Tree(words, [], [], tags, [], words), [], list(entities), [], [])

    first = sentence(["Ada", "Byron", "tea", "milk"], ["PROPN", "PROPN", "NOUN", "NOUN"], Entity(1, 2, "PER"))
    second = sentence(["tea", "Byron"], ["NOUN", "PROPN"], Entity(2, 2, "PER"))
    assert levels.chains([first, second]) == {"Ada Byron": [(0, 1), (0, 2), (1, 2)], "tea": [(0, 3), (1, 1)]}


def test_every_level_of_a_text():
    found = levels.read_levels("Marie Curie studied physics in Paris. 🙂")
    first = found.sentences[0]
    assert first.entities == [(1, 2, "PER"), (6, 6, "LOC")]
    assert (first.tree.lemmas[2], first.tree.heads[2], first.sounds[4]) == ("study", 0, ("IH0", "N"))
    assert first.neighbours[3] and not first.neighbours[4]
    assert found.topic[0, 0] == pytest.approx(1) and np.isnan(found.topic[0, 1])


def test_only_installed_pipelines_load():
    with pytest.raises(InputError, match="not an installed"):
        levels.read_levels("Hello.", pipeline="some/folder")


def test_a_spacy_pipeline_stands_beside_the_bundled_models(open_page, monkeypatch):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "Marie Curie"}])
    monkeypatch.setattr(levels, "_pipeline", lambda name: nlp)
    monkeypatch.setattr("nlpviz.pages.levels.all_levels.installed_pipelines", lambda: ["en_rules"])
    run = open_page("levels", {"spacy": "en_rules"})
    assert run.figures["spacy"].table["entity"][:3] == ["PERSON", "PERSON", ""]
    assert "en_rules (spaCy)" in run.models and "pipeline='en_rules'" in run.python
