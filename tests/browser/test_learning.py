"""Search, tabs, terms, predictions and exercises, as a student meets them."""

import csv
import io
from pathlib import Path

import nlpviz
from nlpviz.course import glossary
from nlpviz.course.guides import guide

SEARCHES = {
    "transformer": "attention",
    "word embedding": "word_vectors",
    "Word Embeddings": "word_vectors",
    "self attention": "attention",
    "selfattention": "attention",
    "skipgram": "word2vec",
    "skip gram": "word2vec",
    "word 2 vec": "word2vec",
    "tfidf": "word_counts",
    "n grams": "language_models",
    "perplexty": "language_models",
    "what is perplexity": "language_models",
    "back-propagation": "backprop",
    "BPTT": "gradients",
    "vanishing gradients": "gradients",
    "beam": "decoding",
    "Hochreiter": "gates",
    "mel": "spectrogram",
    "byte pair encoding": "translation",
    "Levenstein": "ctc",
}


def found(tab, text):
    box = tab.page.get_by_role("combobox", name="Find an idea")
    box.fill("")
    tab.page.wait_for_selector("#nlpviz-found[hidden]", state="attached")
    box.fill(text)
    tab.page.wait_for_selector("#nlpviz-found > *")
    return tab.page.get_by_role("option").evaluate_all("(all) => all.map((each) => each.dataset.page)")


def test_search_finds_usual_spellings_and_words_of_the_prose(tab):
    tab.open("home")
    assert {text: page for text, page in SEARCHES.items() if page not in found(tab, text)[:3]} == {}
    assert found(tab, "tokenization") == found(tab, "tokenisation") != []
    assert found(tab, "cross entropy") and not found(tab, "<img src=x> qqqq")

    found(tab, "perplexity")
    assert glossary.look_up("perplexity").definition in tab.page.get_by_role("option").first.inner_text()
    tab.page.keyboard.press("Enter")
    assert "/language_models" in tab.settle().page.url
    assert tab.page.get_by_placeholder("Find an idea").input_value() == ""


def test_four_tabs_show_and_the_keyboard_reaches_the_rest(tab):
    views = [next(iter(views)) for views in guide("sentiment").strip.values()]
    tabs = tab.open("sentiment").page.get_by_role("tab")
    assert tabs.count() == 4
    tabs.first.focus()
    for key in ("ArrowRight", "Enter"):
        tab.page.keyboard.press(key)
    assert tab.settle().settings["view"] == views[1]
    for key in ("ArrowLeft", "ArrowLeft", "Enter", "Tab", "Enter"):
        tab.page.keyboard.press(key)
    assert tab.settle().settings["view"] == views[4]
    assert guide("sentiment").tabs[views[4]].label in tab.page.inner_text(".nlpviz-tabs summary")


def test_views_of_one_idea_share_a_tab(tab):
    tab.open("bleu", view="Words")
    assert tab.page.get_by_role("tab", selected=True).inner_text() == "Error analysis"
    assert tab.press("Sentence length").settings["view"] == "Lengths"


def test_a_term_opens_its_definition(tab):
    term = tab.open("gates").page.locator(".nlpviz-shows .nlpviz-term").first
    assert not term.get_by_role("tooltip").is_visible()
    term.focus()
    assert term.get_by_role("tooltip").is_visible()


def test_try_this_shows_its_answer_only_after_a_prediction(tab):
    experiment = guide("ctc").experiments[0]
    tab.open("ctc").page.get_by_text(experiment.question).click()
    assert experiment.answer not in tab.settle().text
    assert "but no" in tab.press(experiment.predictions[experiment.right - 1]).text
    assert experiment.answer in tab.text


def test_a_wrong_answer_opens_the_view_and_leads_back_to_another_problem(tab):
    problem = next(each for each in map(nlpviz.exercise, nlpviz.exercise_kinds("bleu")) if not each.choices)
    tab.open("exercises", kind=problem.kind).page.get_by_label("Your answer").fill("9876")
    tab.page.keyboard.press("Enter")
    assert "/bleu?" in tab.settle().page.url and f"the answer is {problem.answer_text}" in tab.text
    tab.page.get_by_text("Try another").click()
    tab.settle().page.get_by_label("Your answer").fill(nlpviz.exercise(problem.kind, 2).answer_text)
    assert "Right:" in tab.press("Check").text


def test_a_class_list_gives_sheets_and_answers(tab, tmp_path):
    (file := tmp_path / "class.csv").write_text("Name;ID\nOne;1\nTwo;2\n")
    tab.open("exercises", view="Sheets").upload("class", file)
    saved = {}
    for label in ("Save the sheets", "Save the answers"):
        with tab.page.expect_download() as download:
            tab.press(label)
        saved[label] = Path(download.value.path()).read_text("utf-8-sig")
    assert saved["Save the sheets"] == nlpviz.worksheets(["One (1)", "Two (2)"], "Words").html()
    assert {row["student"] for row in csv.DictReader(io.StringIO(saved["Save the answers"]))} == {
        "One (1)",
        "Two (2)",
    }
