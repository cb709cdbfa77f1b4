def test_typing_clicking_and_uploading(tab, data):
    tab.open("bleu").type("hypothesis", "the old old ferry")
    tab.figure().locator("[data-pick='2']").dispatch_event("click")
    assert "“old” is clipped: credit = min(2" in tab.settle().page.locator(".nlpviz-note").first.inner_text()

    def wmt(*names):
        return [data(f"wmt22/generaltest2022.de-en.{name}.en") for name in names]

    tab.press("Score files").upload("systems", *wmt("hyp.Online-W")).upload("systems", *wmt("hyp.LT22"))
    tab.upload("reference-files", *wmt("ref.A", "ref.B"))
    assert "40.35" in tab.figure("formula").text_content()  # the organisers' score for LT22
    assert "1,984 segments" in tab.text


def test_back_undoes_an_example(tab):
    tab.open("bleu").type("hypothesis", "my own words").press("Examples")
    tab.page.get_by_text("Too short", exact=True).click()
    assert tab.settle().settings["hypothesis"] == "the old ferry crosses"
    tab.page.go_back()
    assert tab.settle().control("hypothesis").locator("textarea").input_value() == "my own words"


def test_a_click_on_an_ngram_finds_its_segments_and_back_returns(tab):
    tab.open("bleu", view="N-grams").figure("ngrams").locator(".point path").first.click(force=True)
    assert tab.settle().settings["view"] == "Segments" and len(tab.settings["find"].split()) == 2
    tab.page.go_back()
    assert tab.settle().settings == {"view": "N-grams"}
