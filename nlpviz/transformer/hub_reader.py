"""Reading with a model from the Hugging Face hub or a folder."""

import math
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor

from nlpviz.core.errors import InputError
from nlpviz.io import hub
from nlpviz.text.pieces import piece_label
from nlpviz.transformer.architectures import KNOWN, read_out
from nlpviz.transformer.hub_attention import IMPLEMENTATION, recording
from nlpviz.transformer.hub_blocks import block_tensors
from nlpviz.transformer.labels import hub_tokens
from nlpviz.transformer.reader import BlockTensors, Keep, Prepared, Run, Tokens, decoder_axes, left_out
from nlpviz.transformer.traces import Kind, Task, Token

GREEDY = {"max_new_tokens": 64, "min_length": 0, "num_beams": 1, "do_sample": False}
MAX_TOKENS = 1024
MAX_WEIGHTS = 160_000_000  # they grow with the square of the length; GPT-2 at 1,024 tokens has 151 million
AUTO_CLASSES = {
    "masked": "AutoModelForMaskedLM",
    "next": "AutoModelForCausalLM",
    "translate": "AutoModelForSeq2SeqLM",
    None: "AutoModel",
}


class HubReader:
    def __init__(self, name: str | Path) -> None:
        self.name, self.config = str(name), hub.config(name)
        self.task, self.known = _task(self.config), self.config.model_type in KNOWN
        if not hasattr(self.config, "num_attention_heads"):
            raise self._no_attention()
        function = IMPLEMENTATION if self.known else "eager"
        self.model, self.tokenizer = hub.load(name, AUTO_CLASSES[self.task], attn_implementation=function)
        if self.model.main_input_name != "input_ids":
            raise InputError(f"“{name}” ({self.config.model_type}) does not read text.")
        if not self.tokenizer.is_fast:
            raise InputError(f"“{name}” has a tokeniser that cannot say which text each token covers.")
        self.order, self.mask_id = _order(self.config, self.task), self.tokenizer.mask_token_id
        heads = self.config.num_attention_heads
        decoder_heads = getattr(self.config, "decoder_attention_heads", heads)
        self.shapes = {
            kind: (layer + 1, heads if kind == "encoder" else decoder_heads)
            for kind, layer in self.order
            if self.known
        }

    def prepare(self, text: str, pair: str = "") -> Prepared:
        if self.task == "masked":
            text, pair = (each.replace("[MASK]", self.tokenizer.mask_token) for each in (text, pair))
        together = pair.strip() and self.task != "translate"
        inputs, tokens, notes = self._encode([text, pair] if together else [text], "text")
        if not self.known:
            notes += (
                f"nlpviz does not know the architecture “{self.config.model_type}”, so it cannot tell "
                "how the scores are made, and shows the weights alone.",
            )
        if self.task != "translate":
            return Prepared(inputs, {self.order[0][0]: (tokens, tokens)}, notes=notes)
        output = pair if pair.strip() else self.write(Prepared(inputs, {}))
        written, target, more = self._encode([output], "output")
        start = self.model.generation_config.decoder_start_token_id
        inputs["decoder_input_ids"] = torch.tensor([[start, *written["input_ids"][0, :-1].tolist()]])
        name = self.tokenizer.convert_ids_to_tokens(start)
        axes = decoder_axes(tokens, Token(name, name, special=True), target)
        return Prepared(inputs, axes, output, notes + more)

    def run(self, prepared: Prepared, position: int | None = None, keep: Keep | None = None) -> Run:
        # The output layer costs a fifth of a pass, so it runs only where its scores are wanted.
        network = self.model if position is not None and not self.known else self.model.base_model
        if self.config.is_encoder_decoder and self.task is None:
            network = self.model.get_encoder()
        with recording(self.order, keep) as record:
            result = network(**prepared.inputs, output_attentions=not self.known, output_hidden_states=True)
        if not self.known:
            return Run(self._weights(result), {}, [] if position is None else [result.logits[0, position]])
        heads = {kind: list(layers.values()) for kind, layers in record.heads.items()}
        weights = {kind: [layer.weights for layer in layers] for kind, layers in heads.items()}
        if position is None:
            return Run(weights, heads, [])
        states = result["decoder_hidden_states" if self.task == "translate" else "hidden_states"][1:]
        logits = read_out(self.model, self.config.model_type, torch.stack([x[0, position] for x in states]))
        return Run(weights, heads, list(logits))

    def write(self, prepared: Prepared, keep: Keep | None = None) -> str:
        with recording(self.order, keep):
            ids = self.model.generate(prepared.inputs["input_ids"], **GREEDY)
        return str(self.tokenizer.decode(ids[0], skip_special_tokens=True))

    def block_tensors(self, prepared: Prepared, stack: Kind, layer: int) -> BlockTensors:
        return block_tensors(self.model, lambda: self.run(prepared), stack, layer)

    def label(self, token: int) -> str:
        return piece_label(self.tokenizer, token)

    def _encode(self, texts: list[str], what: str) -> tuple[dict[str, Tensor], Tokens, tuple[str, ...]]:
        """The cut is made here, since the tokeniser's truncation changes settings that visitors share."""
        positions = getattr(self.config, "max_position_embeddings", None) or MAX_TOKENS
        room = math.isqrt(MAX_WEIGHTS // (len(self.order) * self.config.num_attention_heads))
        limit = min(self.tokenizer.model_max_length, positions if positions > 0 else room, room, MAX_TOKENS)
        whole = self.tokenizer(*texts, verbose=False)
        encoding = whole.encodings[0]
        tokens, sentences = hub_tokens(self.tokenizer, encoding, texts), encoding.sequence_ids
        parts = [[t for t, s in enumerate(sentences) if s == n] for n in range(len(texts))]
        dropped = {max(parts, key=len).pop() for _ in range(len(tokens) - limit)}  # from the longer text
        kept = [t for t in range(len(tokens)) if t not in dropped]
        if not kept:
            raise InputError(f"“{self.name}” finds no tokens in the {what}.")
        first = min(dropped, default=0)
        rest = texts[sentences[first] or 0][encoding.offsets[first][0] :]
        inputs = {name: torch.tensor([values])[:, kept] for name, values in whole.items()}
        return inputs, tuple(tokens[t] for t in kept), left_out(len(kept), len(tokens), rest, what)

    def _weights(self, result: Any) -> dict[Kind, list[Tensor]]:
        name = "{}_attentions" if self.task == "translate" else "attentions"
        weights = {kind: result.get(name.format(kind)) for kind, _ in self.order}
        if not all(layers and all(getattr(a, "ndim", 0) == 4 for a in layers) for layers in weights.values()):
            raise self._no_attention()
        return {kind: list(layers) for kind, layers in weights.items()}

    def _no_attention(self) -> InputError:
        return InputError(f"“{self.name}” ({self.config.model_type}) has no attention over tokens to show.")


def _task(config: Any) -> Task | None:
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


def _order(config: Any, task: Task | None) -> list[tuple[Kind, int]]:
    """The kind and layer of each attention, in the order that they run."""
    layers = range(getattr(config, "num_hidden_layers", 1))
    if task == "translate":
        depth = getattr(config, "num_decoder_layers", 0) or getattr(config, "decoder_layers", len(layers))
        both: tuple[Kind, ...] = ("decoder", "cross")
        return [*(("encoder", n) for n in layers), *((kind, n) for n in range(depth) for kind in both)]
    one_way = type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    one_way = one_way and type(config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING
    causal = task == "next" or (one_way and not config.is_encoder_decoder)
    return [("decoder" if causal else "encoder", n) for n in layers]
