"""What a guest may use of the host's machine."""

import pytest

from nlpviz.core.errors import InputError
from nlpviz.io import catalogue, hub
from nlpviz.ui.slots import is_secure_context

BERT = "google-bert/bert-base-uncased"


@pytest.mark.parametrize("page", ["attention", "decoding"])
def test_a_guest_cannot_tell_a_folder_or_file_from_none(page, open_page, tmp_path):
    (tmp_path / "model.safetensors").touch()
    for name in (tmp_path, tmp_path / "model.safetensors", tmp_path / "absent"):
        (error,) = open_page(page, {"model": name}, guest=True).errors
        assert "only the models that the page lists" in error


def test_the_host_names_the_models_that_guests_may_use(open_page, monkeypatch):
    monkeypatch.setattr(hub, "find", lambda name: None)

    def error(model):
        return open_page("attention", {"model": model}, guest=True).errors[0]

    assert "only the host" in error(BERT)
    monkeypatch.setenv("NLPVIZ_MODELS", "lab/ours")
    assert "only the bundled models and lab/ours" in error(BERT) and "only the host" in error("lab/ours")
    monkeypatch.setenv("NLPVIZ_MODELS", "none")
    assert error(BERT).endswith("only the bundled models.")


def test_no_call_downloads_by_itself_in_a_served_app(monkeypatch):
    monkeypatch.setenv("NLPVIZ_MODE", "serve")
    monkeypatch.setattr(hub, "find", lambda name: None)
    monkeypatch.setattr(catalogue, "find", lambda path: None)
    monkeypatch.setattr(hub, "_files", lambda name: pytest.fail("it asked the hub"))
    monkeypatch.setattr("pooch.retrieve", lambda *_: pytest.fail("it downloaded"))
    for call, name in [(hub.load, BERT), (catalogue.fetch, "wikitext-2/train.txt.gz")]:
        with pytest.raises(InputError, match="only the host"):
            call(name)


def test_the_hosts_click_downloads_in_a_served_app(open_page, monkeypatch):
    def files(name):
        raise InputError("The hub was asked.")

    monkeypatch.setenv("NLPVIZ_MODE", "serve")
    monkeypatch.setattr(hub, "find", lambda name: None)
    monkeypatch.setattr(hub, "_files", files)
    run = open_page("attention", {"model": BERT})
    next(button for button in run.app.button if button.label.startswith("Download")).click()
    assert run.change().errors == ["The hub was asked."]


def test_the_microphone_is_offered_wherever_browsers_allow_it(open_page):
    secure = [
        "https://nlp.example.edu/nlp/ctc",
        "http://localhost:8501/",
        "http://127.0.0.1",
        "http://[::1]:80/",
    ]
    others = ["http://192.168.1.4:8501/ctc", "http://localhost.example.edu/", "http://a.example/localhost"]
    assert all(map(is_secure_context, secure)) and not any(map(is_secure_context, others))
    assert any("microphone only on localhost" in note for note in open_page("spectrogram", guest=True).notes)
