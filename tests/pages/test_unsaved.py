"""A trained model that would be lost says so."""

from nlpviz.ui import visitors


def test_training_again_keeps_the_unsaved_model_before(open_page):
    run = open_page("word2vec", {"threads": 2, "epochs": 1})
    assert not any("not saved" in note for note in run.notes)
    for count in (1, 2, 2):
        run = run.change(press=run.jobs[0])
        assert sum("not saved" in note for note in run.notes) == count
    _, save = run.saved["word-vectors.safetensors"]
    save()
    assert [each.is_saved for each in visitors.VISITORS["test"].held["trained models"]] == [False, True]
    assert ["before" in note for note in run.change().notes if "not saved" in note] == [True]
