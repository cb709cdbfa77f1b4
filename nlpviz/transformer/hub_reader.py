"""Reading with a model from the Hugging Face hub or a folder."""

import math
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch import Tensor

from nlpviz.core.errors import InputError
from nlpviz.io import hub
from nlpviz.text.pieces import piece_label
from nlpviz.transformer.architectures import KNOWN, read_out
from nlpviz.transformer.hub_attention import IMPLEMENTATION, recording
from nlpviz.transformer.hub_blocks import block_tensors
from nlpviz.transformer.hub_survey import TRIAL, Survey, saved_task, survey
from nlpviz.transformer.hub_texts import encode, encode_output
from nlpviz.transformer.labels import numbered_tokens
from nlpviz.transformer.reader import BlockTensors, Keep, Prepared, Run, decoder_axes
from nlpviz.transformer.traces import Kind

GREEDY = {"min_length": 0, "num_beams": 1, "do_sample": False, "forced_eos_token_id": None}
MAX_TOKENS, LONGEST_OUTPUT = 1024, 256
MAX_WEIGHTS = 160_000_000  # they grow with the square of the length; GPT-2 at 1,024 tokens has 151 million
AUTO_CLASSES = {
    "masked": "AutoModelForMaskedLM",
    "next": "AutoModelForCausalLM",
    "translate": "AutoModelForSeq2SeqLM",
    None: "AutoModel",
}
_surveys: WeakKeyDictionary[Any, Survey] = WeakKeyDictionary()


class HubReader:
    def __init__(self, name: str | Path) -> None:
        saved = hub.config(name)
        self.title, self.task = f"“{name}” ({saved.model_type})", saved_task(saved)
        self.config = saved if saved.is_encoder_decoder else saved.get_text_config()
        self.known = saved.model_type in KNOWN
        function = IMPLEMENTATION if self.known else "eager"
        self.model, self.tokenizer = hub.load(name, AUTO_CLASSES[self.task], attn_implementation=function)
        if self.model.main_input_name != "input_ids":
            raise InputError(f"{self.title} does not read text.")
        if getattr(self.tokenizer, "separate_vocabs", False):
            raise InputError(f"{self.title} has two vocabularies, and its tokeniser names only one's tokens.")

        self.stack: Kind = "encoder"  # the first or only one
        if self.model not in _surveys:
            _surveys[self.model] = survey(self.title, self.config, self._trial())
        self.survey = _surveys[self.model]
        if self.survey.one_way and self.task != "translate":
            self.stack = "decoder"
        elif self.task == "next":  # it would read the answer from the text, as XLNet does
            self.task = None
        shapes = {
            self.stack if kind == "encoder" else kind: shape for kind, shape in self.survey.shapes.items()
        }
        self.shapes, self.mask_id = shapes if self.known else {}, self.tokenizer.mask_token_id
        self.numbers, heads = self.survey.numbers, shapes[self.stack][1]
        self.group = max(heads // (getattr(self.config, "num_key_value_heads", None) or heads), 1)

    def prepare(self, text: str, pair: str = "") -> Prepared:
        if self.task == "masked" and self.tokenizer.mask_token:
            text, pair = (each.replace("[MASK]", self.tokenizer.mask_token) for each in (text, pair))
        together, limit = pair.strip() and self.task != "translate", self._limit()
        inputs, tokens, notes = encode(self.tokenizer, [text, pair] if together else [text], limit)
        notes += self.survey.notes
        if not self.known:
            notes += (
                f"nlpviz does not know the architecture “{self.model.config.model_type}”, so it cannot tell "
                "how the scores are made, and shows the weights alone.",
            )
        if self.task != "translate":
            return Prepared(inputs, {self.stack: (tokens, tokens)}, notes=notes)

        if pair.strip():
            given, target, more = encode_output(self.tokenizer, pair, limit)
            ids, output = [self._start(), *given["input_ids"][0].tolist()], pair
        else:  # the very tokens that it wrote, which its tokeniser might cut another way
            ids = self._generate(inputs["input_ids"])
            target, output = numbered_tokens(self.tokenizer, ids[1:]), self._text(ids)
            more = () if target[-1].special else (f"The output is cut after {len(target)} tokens.",)
        inputs["decoder_input_ids"] = torch.tensor([ids[:-1]])
        (start,) = numbered_tokens(self.tokenizer, ids[:1])
        return Prepared(inputs, decoder_axes(tokens, start, target), output, notes + more)

    def run(self, prepared: Prepared, position: int | None = None, keep: Keep | None = None) -> Run:
        # The output layer costs a fifth of a pass, so it runs only where its scores are wanted.
        network = self.model if position is not None and not self.known else self.model.base_model
        if self.task is None and hasattr(network, "encoder") and hasattr(network, "decoder"):
            network = self.model.get_encoder()
        with recording(self._order(), keep) as record:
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
        return self._text(self._generate(prepared.inputs["input_ids"], keep))

    def block_tensors(self, prepared: Prepared, stack: Kind, layer: int) -> BlockTensors:
        return block_tensors(self.model, lambda: self.run(prepared), stack, layer)

    def label(self, token: int) -> str:
        return piece_label(self.tokenizer, token)

    @property
    def depth(self) -> int:
        """How many layers come before the output layer, with attention or without."""
        if self.task == "translate":
            return self.survey.shapes["decoder"][0]
        return self.config.num_hidden_layers if self.numbers else self.survey.shapes["encoder"][0]

    @torch.no_grad()
    def _trial(self) -> dict[Kind, list[Tensor]]:
        names = ["input_ids", "decoder_input_ids"] if self.task == "translate" else ["input_ids"]
        try:
            return self.run(Prepared(dict.fromkeys(names, torch.arange(TRIAL)[None] + 5), {})).weights
        except InputError:
            raise
        except Exception as error:  # such as a model that wants a picture too
            raise InputError(f"{self.title} does not run on a text alone: {hub.first_line(error)}") from error

    def _limit(self) -> int:
        """The most tokens that the model can number, and whose weights fit in memory."""
        room = math.isqrt(MAX_WEIGHTS // sum(layers * heads for layers, heads in self.survey.shapes.values()))
        positions = getattr(self.config, "max_position_embeddings", None) or MAX_TOKENS
        padding = getattr(getattr(self.model.base_model, "embeddings", None), "padding_idx", None)
        if padding is not None:  # RoBERTa's positions start after this number
            positions -= padding + 1
        return min(self.tokenizer.model_max_length, positions if positions > 0 else room, room, MAX_TOKENS)

    def _start(self) -> int:
        generation = self.model.generation_config
        start = generation.decoder_start_token_id
        return generation.bos_token_id if start is None else start

    def _generate(self, source: Tensor, keep: Keep | None = None) -> list[int]:
        most = min(max(2 * source.shape[1], 64), LONGEST_OUTPUT, self._limit() - 1)
        with recording(self._order(), keep):
            return self.model.generate(source, max_new_tokens=most, **GREEDY)[0].tolist()

    def _text(self, ids: list[int]) -> str:
        return str(self.tokenizer.decode(ids, skip_special_tokens=True))

    def _order(self) -> list[tuple[Kind, int]]:
        """The kind and layer of each attention, in the order that they run."""
        config, layers = self.config, getattr(self.config, "num_hidden_layers", 1)
        order = [(self.stack, n) for n in range(layers)]
        if self.task == "translate":
            for n in range(
                getattr(config, "num_decoder_layers", 0) or getattr(config, "decoder_layers", layers)
            ):
                order += [("decoder", n), ("cross", n)]
        return order

    def _weights(self, result: Any) -> dict[Kind, list[Tensor]]:
        names: dict[Kind, str] = {self.stack: "attentions"}
        if self.task == "translate":
            names = {
                "encoder": "encoder_attentions",
                "decoder": "decoder_attentions",
                "cross": "cross_attentions",
            }
        found = {kind: result.get(name) or () for kind, name in names.items()}
        return {kind: [a for a in layers if isinstance(a, Tensor)] for kind, layers in found.items()}
