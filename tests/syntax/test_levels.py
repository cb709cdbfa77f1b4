import numpy as np
import pytest
import spacy

from nlpviz import InputError
from nlpviz.syntax import levels
from nlpviz.syntax.traces import Analysis, Entity
from nlpviz.syntax.trees import Tree
from nlpviz.text.pronunciation import ipa, phones


@pytest.mark.parametrize(
    ("word", "sounds"),
    [("Thought", "θɔt"), ("about", "əba\u0301ʊt"), ("don’t", "doʊnt"), ("xqzv", ""), ("🙂", "")],
)
def test_sounds(word, sounds):
    assert ipa(phones(word)) == sounds


def test_the_first_sentences_keep_only_their_own_ties():
    text = "Ann fed a dog. The dog saw a cat. Ann fed the cat."
    first, alone = levels.read_levels(text).first(2), levels.read_levels(text[: text.rindex(" Ann")])
    assert first.chains == alone.chains == {"dog": [(0, 4), (1, 2)]}
    assert first.sentences == alone.sentences and first.topic == pytest.approx(alone.topic)


def test_a_surname_continues_the_full_name():
    def sentence(words, tags, *entities):
        return Analysis(Tree(words, [], [], tags, [], words), [], list(entities), [])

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
