"""What kind of model a hub model is. Its class gives a first answer, and a trial on three tokens checks it."""

from typing import Any, NamedTuple

import transformers
from torch import Tensor

from nlpviz.core.errors import InputError
from nlpviz.transformer.traces import Kind, Task

TRIAL = 3  # tokens
WITH_WEIGHTS = ("attention", "full_attention", "sliding_attention", "chunked_attention")  # kinds of layer


class Survey(NamedTuple):
    one_way: bool  # no token of the first stack sees a later one
    shapes: dict[Kind, tuple[int, int]]  # (layers, heads), with the first stack's under "encoder"
    numbers: tuple[int, ...]  # of a hybrid's layers that have attention, counted from 1; empty if all have
    notes: tuple[str, ...]


def saved_task(config: Any) -> Task | None:
    """What the saved output layer predicts. A classifier's says nothing about tokens."""
    saved = getattr(transformers, (config.architectures or [""])[0], None)  # the class that wrote the weights
    writes = isinstance(saved, type) and issubclass(saved, transformers.GenerationMixin)
    if config.is_encoder_decoder:
        renamed = saved is None and config.architectures  # t5-base names a class that no longer exists
        is_text = type(config) in transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING
        return "translate" if is_text and (writes or renamed) else None
    if saved and saved is transformers.MODEL_FOR_MASKED_LM_MAPPING.get(saved.config_class, None):
        return "masked"
    return "next" if writes else None


def survey(title: str, config: Any, weights: dict[Kind, list[Tensor]]) -> Survey:
    """From the weights of the trial, which are (1, head, query, key) for each layer."""
    if not all(weights.values()):
        raise InputError(f"{title} has no attention over tokens to show.")
    for layers in weights.values():
        if {layer.shape for layer in layers} != {(1, layers[0].shape[1], TRIAL, TRIAL)}:
            raise InputError(f"{title} does not give a weight for every pair of tokens, alike in each layer.")
    first, depth = weights["encoder"], getattr(config, "num_hidden_layers", 0)
    numbers, notes = tuple[int, ...](), list[str]()
    if len(first) < depth:
        kinds = getattr(config, "layer_types", None) or ()
        numbers = tuple(n for n, kind in enumerate(kinds, 1) if kind in WITH_WEIGHTS)
        if len(numbers) != len(first):
            raise InputError(
                f"{title} has attention in {len(first)} of {depth} layers, and does not say which."
            )
        notes.append(
            f"Only {len(numbers)} of this model's {depth} layers have attention weights: "
            f"{', '.join(map(str, numbers))}. The others mix tokens in another way."
        )
    if any((layer.sum(-1) < 0.999).any() for layer in first):
        notes.append("This model's heads can put weight on no token at all, so rows sum to less than 1.")
    shapes = {kind: (len(layers), layers[0].shape[1]) for kind, layers in weights.items()}
    return Survey(not any(layer.triu(1).any() for layer in first), shapes, numbers, tuple(notes))
