"""The tensors inside one block of a hub model, caught as the model itself computes them."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from torch import Tensor, nn

from nlpviz.core.errors import InputError
from nlpviz.textbook.transformer_block import AttentionStep, BlockStep, Sublayer
from nlpviz.transformer.reader import BlockTensors, Run
from nlpviz.transformer.traces import Design, Kind


class Layout(NamedTuple):
    """Where an architecture keeps its parts, as names of modules."""

    design: Design
    terms: dict[str, str]
    block: str
    sublayers: dict[str, tuple[str, str]]  # within the block: the norm, and the last linear layer


_BERT = Layout(
    Design("learned", norm_first=False, normed_embeddings=True),
    {
        "embedding": "embeddings.word_embeddings",
        "position": "embeddings.position_embeddings",
        "segment": "embeddings.token_type_embeddings",
    },
    "encoder.layer.{layer}",
    {
        "attention": ("attention.output.LayerNorm", "attention.output.dense"),
        "feed-forward": ("output.LayerNorm", "output.dense"),
    },
)
_DISTILBERT = Layout(
    _BERT.design,
    {term: name for term, name in _BERT.terms.items() if term != "segment"},
    "transformer.layer.{layer}",
    {"attention": ("sa_layer_norm", "attention.out_lin"), "feed-forward": ("output_layer_norm", "ffn.lin2")},
)
_GPT2 = Layout(
    Design("learned"),
    {"embedding": "wte", "position": "wpe"},
    "h.{layer}",
    {"attention": ("ln_1", "attn.c_proj"), "feed-forward": ("ln_2", "mlp.c_proj")},
)
_LLAMA = Layout(
    Design("rotation", rms=True, gated=True),
    {"embedding": "embed_tokens"},
    "layers.{layer}",
    {
        "attention": ("input_layernorm", "self_attn.o_proj"),
        "feed-forward": ("post_attention_layernorm", "mlp.down_proj"),
    },
)
_MODERNBERT = Layout(
    Design("rotation", gated=True, normed_embeddings=True),
    {"embedding": "embeddings.tok_embeddings"},
    "layers.{layer}",
    {"attention": ("attn_norm", "attn.Wo"), "feed-forward": ("mlp_norm", "mlp.Wo")},
)
_T5 = Layout(
    Design("bias", rms=True),
    {"embedding": "{stack}.embed_tokens"},
    "{stack}.block.{layer}",
    {
        "attention": ("layer.0.layer_norm", "layer.0.SelfAttention.o"),
        "cross": ("layer.1.layer_norm", "layer.1.EncDecAttention.o"),
        "feed-forward": ("layer.{last}.layer_norm", "layer.{last}.DenseReluDense.wo"),
    },
)
LAYOUTS = (
    dict.fromkeys(("bert", "roberta", "xlm-roberta", "camembert"), _BERT)
    | {"distilbert": _DISTILBERT, "modernbert": _MODERNBERT, "gpt2": _GPT2, "t5": _T5}
    | dict.fromkeys(("llama", "mistral", "phi3", "qwen2"), _LLAMA)
    | {"qwen3": _LLAMA._replace(design=replace(_LLAMA.design, normed_queries=True))}
)


class Call(NamedTuple):
    input: Tensor
    output: Tensor


def block_tensors(model: Any, run: Callable[[], Run], stack: Kind, layer: int) -> BlockTensors:
    """Watch the parts of one block during the forward pass that `run` makes."""
    config = model.config
    if config.model_type not in LAYOUTS:
        raise InputError(f"The walk knows the blocks of {', '.join(LAYOUTS)}, but not “{config.model_type}”.")
    layout, decoder = LAYOUTS[config.model_type], stack == "decoder"

    def find(name: str) -> nn.Module:
        return model.base_model.get_submodule(name.format(stack=stack, layer=layer, last=2 if decoder else 1))

    modules = {term: find(name) for term, name in layout.terms.items()} | {"block": find(layout.block)}
    for part, (norm, last) in layout.sublayers.items():
        if part != "cross" or decoder:
            modules |= {f"{part} norm": find(f"{layout.block}.{norm}"), part: find(f"{layout.block}.{last}")}
    with _hooked(modules) as calls:
        heads = run().heads

    def sublayer(part: str) -> Sublayer:
        norm, update = calls[f"{part} norm"], calls[part].output
        return Sublayer(norm.output, update, norm.input + update if layout.design.norm_first else norm.input)

    step = BlockStep(
        calls["block"].input,
        AttentionStep(heads[stack][layer], sublayer("attention")),
        AttentionStep(heads["cross"][layer], sublayer("cross")) if "cross" in calls else None,
        calls["feed-forward"].input,
        sublayer("feed-forward"),
    )
    terms = {term: calls[term].output for term in layout.terms}
    return BlockTensors(_design(layout.design, config), terms, step)


def _design(usual: Design, config: Any) -> Design:
    settings = ("dense_act_fn", "hidden_act", "hidden_activation", "activation_function", "activation")
    name = next(getattr(config, each) for each in settings if hasattr(config, each))
    activation = next((each for each in ("GELU", "ReLU", "SiLU") if name.startswith(each.lower())), name)
    return replace(usual, activation=activation, gated=getattr(config, "is_gated_act", usual.gated))


@contextmanager
def _hooked(modules: Mapping[str, nn.Module]) -> Iterator[dict[str, Call]]:
    """What goes into and comes out of each module in this thread. Other visitors share the model."""
    calls, watcher = dict[str, Call](), threading.get_ident()

    def keep(name: str, module: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        if threading.get_ident() == watcher:
            calls[name] = Call(inputs[0], output)

    with ExitStack() as hooks:
        for name, module in modules.items():
            hooks.enter_context(module.register_forward_hook(partial(keep, name)))
        yield calls
