"""The hub architectures whose insides are known, and how each turns a state into token scores.

Their attention is exactly the textbook's `attend`, which the tests check one by one. Any other
architecture still shows its weights, but not the queries and keys behind them.
"""

from typing import NamedTuple

from torch import Tensor, nn


class Readout(NamedTuple):
    norm: tuple[str, ...]  # the stack's closing layer norm, if it has one
    head: tuple[str, ...]  # the modules from there to the vocabulary, in order


_ROBERTA = Readout((), ("lm_head",))
_LLAMA = Readout(("model.norm",), ("lm_head",))
KNOWN = {
    "bert": Readout((), ("cls",)),
    "distilbert": Readout((), ("vocab_transform", "activation", "vocab_layer_norm", "vocab_projector")),
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
    "camembert": _ROBERTA,
    "albert": Readout((), ("predictions",)),
    "electra": Readout((), ("generator_predictions", "generator_lm_head")),
    "modernbert": Readout(("model.final_norm",), ("head", "decoder")),
    "gpt2": Readout(("transformer.ln_f",), ("lm_head",)),
    "llama": _LLAMA,
    "mistral": _LLAMA,
    "phi3": _LLAMA,
    "gemma": _LLAMA,
    "gemma3_text": _LLAMA,
    "qwen2": _LLAMA,
    "qwen3": _LLAMA,
    "t5": Readout(("decoder.final_layer_norm",), ("lm_head",)),
    "bart": Readout((), ("lm_head",)),
    "marian": Readout((), ("lm_head",)),
}


def read_out(model: nn.Module, architecture: str, states: Tensor) -> Tensor:
    """The logit lens: pass every layer's state, (layer, d), through the model's own output layer.

    transformers has already applied the closing norm to the last state.
    """
    readout, x = KNOWN[architecture], states.clone()
    for name in readout.norm:
        x[:-1] = model.get_submodule(name)(states[:-1])
    if getattr(model.config, "scale_decoder_outputs", False):  # T5 with tied embeddings
        x = x * x.shape[-1] ** -0.5
    for name in readout.head:
        x = model.get_submodule(name)(x)
    if cap := getattr(model.config, "final_logit_softcapping", None):  # Gemma
        x = cap * (x / cap).tanh()
    return x + getattr(model, "final_logits_bias", 0.0)
