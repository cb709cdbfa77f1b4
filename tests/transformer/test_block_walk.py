import numpy as np
import pytest
import torch

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.transformer.attention import open_reader
from nlpviz.transformer.block_walk import walk_block
from nlpviz.transformer.hub_blocks import LAYOUTS

TEXT, PAIR = "the dog saw the cats .", "the cat"


def normalised(x, *, rms):
    x = x if rms else x - x.mean(1, keepdims=True)
    return x / np.sqrt((x**2).mean(1, keepdims=True))


@pytest.mark.parametrize(("architecture", "decoder"), [*((each, False) for each in LAYOUTS), ("t5", True)])
def test_a_hub_models_block_follows_its_equations(tiny_hub, architecture, decoder):
    """A new model's norms have γ = 1 and β = 0, so each equation can be worked by hand."""
    folder, reference = tiny_hub(architecture)
    walk = walk_block(TEXT, folder, pair=PAIR, decoder=decoder)
    x = u = alpha = v = 0
    for stage in walk.stages:
        found = stage.values
        if stage.part in ("embedding", "position", "segment"):
            x = x + found
        elif stage.part == "input":
            expected = normalised(x, rms=False) if "LayerNorm" in stage.equation else x
            np.testing.assert_allclose(x := found, expected, atol=1e-3)
        elif stage.equation == "x̂ = x":
            np.testing.assert_array_equal(found, x)
        elif stage.part.endswith("norm"):
            np.testing.assert_allclose(found, normalised(x, rms="μ" not in stage.equation), atol=1e-3)
            x = found if stage.equation.startswith("x ←") else x
        elif stage.part.endswith("sum"):
            np.testing.assert_allclose(found, x := x + u, atol=1e-4)
        elif stage.name == "Contexts":
            d = found.shape[1] // stage.groups
            np.testing.assert_allclose(found[:, :d], alpha[:, : len(v)] @ v[:, :d], atol=1e-4)
        u, v = found if stage.equation[0] == "u" else u, found if stage.name == "Values" else v
        alpha = found if stage.name == "Weights" else alpha

    with torch.no_grad():
        theirs = reference(**open_reader(folder).prepare(TEXT, PAIR).inputs, output_hidden_states=True)
    states = theirs[f"{walk.stack}_hidden_states" if architecture == "t5" else "hidden_states"]
    np.testing.assert_allclose(walk.stages[-1].values, states[1][0], atol=1e-4)
    second = walk_block(TEXT, folder, pair=PAIR, decoder=decoder, layer=1)
    np.testing.assert_allclose(next(s for s in second.stages if s.part == "input").values, x, atol=1e-4)


def test_the_page_walks_the_chosen_model(open_page, tiny_hub):
    settings = {"view": "One block", "model": "other", "name": str(tiny_hub("bert")[0]), "text": "dog " * 30}
    walk = open_page("attention", settings).figures["block"]
    assert walk.captions[-1].startswith("Layer norm: block output")
    assert len(walk.captions) == len(nlpviz.walk_block("dog", settings["name"]).stages)


@pytest.mark.parametrize("architecture", ["bart", "mpnet"])
def test_a_block_that_cannot_be_opened_is_named(tiny_hub, architecture):
    with pytest.raises(InputError, match="know"):
        walk_block(TEXT, tiny_hub(architecture)[0])
