import numpy as np
import pytest
import torch
import transformers

from nlpviz.decoding.pretrained import MASKABLE, a_row_each, one_sequence
from nlpviz.nn.training import seeded
from nlpviz.textbook.beam_search import beam_search
from nlpviz.textbook.exhaustive_search import exhaustive_search

PROMPT, BOUNDS = [3, 4, 5, 6, 7, 3], {"end": 2, "max_length": 4}
SIZES = {
    "hidden_size": 16,
    "num_attention_heads": 2,
    "num_hidden_layers": 2,
    "vocab_size": 9,
    "pad_token_id": 0,
}
WIDER = {
    "intermediate_size": 32,
    "num_key_value_heads": 1,
    "ffn_dim": 32,
    "d_ff": 32,
    "word_embed_proj_dim": 16,
}


@pytest.mark.parametrize("architecture", [*MASKABLE, "bloom", "t5"])
@torch.no_grad()
def test_every_branch_scores_as_in_a_plain_pass(architecture, monkeypatch):
    config = transformers.AutoConfig.for_model(
        architecture, **SIZES, **WIDER, initializer_range=0.5, init_std=0.5, decoder_start_token_id=0
    )
    with seeded(0):
        kind = "Seq2SeqLM" if architecture == "t5" else "CausalLM"
        model = getattr(transformers, f"AutoModelFor{kind}").from_config(config).eval()
    fast = (one_sequence if architecture in MASKABLE else a_row_each)(model, PROMPT)

    def checked(prefixes):
        inputs = {"input_ids": torch.tensor([[*PROMPT, *y] for y in prefixes])}
        if architecture == "t5":
            written = torch.tensor([[0, *y] for y in prefixes])
            inputs = {"input_ids": torch.tensor([PROMPT] * len(prefixes)), "decoder_input_ids": written}
        log_p = fast(prefixes)
        np.testing.assert_allclose(log_p, model(**inputs).logits[:, -1].log_softmax(-1), atol=1e-4)
        return log_p

    assert len(beam_search(checked, width=4, length_penalty=2, **BOUNDS).steps) > 2
    exhaustive_search(checked, budget=20, **BOUNDS)
    monkeypatch.setattr("nlpviz.decoding.pretrained.BATCH_TOKENS", 3 * len(PROMPT))
    beam_search(checked, width=7, length_penalty=2, **BOUNDS)  # in several batches
