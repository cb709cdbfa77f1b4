"""Folders that lack something, change, or are named in an unusual way."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.torch import load_file, save_file

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.io import hub
from nlpviz.io.hub_folders import tidy
from nlpviz.ui.scheduler import Lane


@pytest.fixture
def copy_of(tiny_hub, tmp_path):
    return lambda architecture: shutil.copytree(tiny_hub(architecture)[0], tmp_path / architecture)


def rewrite(folder, change):
    file = folder / "model.safetensors"
    weights = change({name: values.clone() for name, values in load_file(file).items()})
    file.unlink()
    save_file(weights, file, {"format": "pt"})


@pytest.mark.parametrize("architecture", ["bert", "gpt2"])
def test_weights_without_a_tokeniser_are_refused(copy_of, architecture):
    folder = copy_of(architecture)
    for file in folder.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(InputError, match="lacks its tokeniser's files"):
        nlpviz.attention("the dog", folder)


def test_missing_weights_are_never_filled_in_at_random(copy_of):
    folder = copy_of("bert")
    before = nlpviz.attention("the dog", folder).weights
    rewrite(folder, lambda weights: {name: w for name, w in weights.items() if not name.startswith("cls.")})
    np.testing.assert_array_equal(nlpviz.attention("the dog", folder).weights, before)
    with pytest.raises(InputError, match=r"saved without the weights of cls\.predictions"):
        nlpviz.predict_by_layer("the [MASK]", folder)
    rewrite(folder, lambda weights: {f"other.{name}": w for name, w in weights.items()})
    with pytest.raises(InputError, match="not those of the model"):
        hub.load(folder)


def test_the_page_shows_weights_that_were_replaced(open_page, copy_of):
    folder = copy_of("bert")
    run = open_page("attention", {"model": str(folder), "text": "the dog"})
    assert run.view["model"] == "other" and list(run.models) == [str(folder)] and run.lane is Lane.HUB
    assert run.figures["main"].data["exact"].max() > 0.5
    rewrite(folder, lambda weights: {name: w * ("query" not in name) for name, w in weights.items()})
    np.testing.assert_allclose(run.change().figures["main"].data["exact"], 1 / 4, atol=1e-6)


def test_a_model_in_memory_waits_for_no_other_and_each_is_built_once(copy_of, monkeypatch):
    bert, gpt2, build = copy_of("bert"), copy_of("gpt2"), hub._build
    first, begun, go_on = hub.load(bert).model, threading.Event(), threading.Event()

    def slowly(*args):
        begun.set()
        go_on.wait(20)
        return build(*args)

    monkeypatch.setattr(hub, "_build", slowly)
    with ThreadPoolExecutor(3) as threads:
        one, two = (threads.submit(hub.load, gpt2) for _ in range(2))
        assert begun.wait(20) and threads.submit(hub.load, bert).result(10).model is first
        go_on.set()
        assert one.result().model is two.result().model


def test_a_model_may_be_named_in_quotes_or_by_its_file_or_address(tiny_hub, tmp_path):
    folder, _ = tiny_hub("gpt2")
    for name in (f' "{folder}" ', folder / "model.safetensors", f"'{folder / 'config.json'}'"):
        assert nlpviz.attention("the dog", name).weights.shape == (2, 4, 4, 4)
        assert nlpviz.decode("the dog", name, max_length=1).search.calls == 1
    assert tidy((folder / "model.safetensors").as_uri()) == str(folder)
    assert tidy("https://huggingface.co/lab/model/tree/main?x=1") == "lab/model"
    with pytest.raises(InputError, match="no model's folder"):
        hub.download(tmp_path / "nowhere")
    with pytest.raises(InputError, match=r"lacks config\.json"):
        hub.download(tmp_path)
