"""What a masked language model from the hub makes of a word, and of a blank."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from nlpviz.contextual.traces import Floats, Guesses, Use
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import hub
from nlpviz.nn.batches import by_length

BATCH = 8
NAMES = {
    "google-bert/bert-base-uncased": "BERT",
    "distilbert/distilbert-base-uncased": "DistilBERT",
    "FacebookAI/roberta-base": "RoBERTa",
    "google-bert/bert-base-multilingual-cased": "mBERT",
}


def short_name(name: str) -> str:
    return NAMES.get(name, Path(name).name)


@torch.inference_mode()
def word_layers(uses: Sequence[Use], name: str, report: Report = ignore) -> Floats:
    """The mean of the word's pieces at every layer, as (layer, use, dimension)."""
    model, tokenizer = _load(name)
    if not tokenizer.is_fast:
        raise InputError(f"The tokeniser of “{name}” does not say which letters each piece covers.")
    cut = [pieces_round(use, tokenizer, _most_pieces(model, tokenizer)) for use in uses]
    found: dict[int, torch.Tensor] = {}
    # A batch has sentences of one length, since padding changes some models' results.
    for numbers in by_length([len(ids) for ids, _ in cut], rows=BATCH, padding=False):
        report(Progress(len(found) / len(uses), f"{short_name(name)} is reading"))
        ids = torch.tensor([cut[n][0] for n in numbers])
        states = model(
            input_ids=ids, attention_mask=torch.ones_like(ids), output_hidden_states=True
        ).hidden_states
        if any(h.shape != states[0].shape or h.shape[1] < ids.shape[1] for h in states):
            raise InputError(
                f"“{name}” does not keep one vector a piece in every layer, so they cannot be compared."
            )
        h = torch.stack(states)
        found |= {n: h[:, row, cut[n][1]].mean(1) for row, n in enumerate(numbers)}
    return torch.stack([found[n] for n in range(len(uses))], 1).numpy()


def pieces_round(use: Use, tokenizer: Any, most: int) -> tuple[list[int], list[int]]:
    """The sentence's pieces, and the places of the word's. Context that does not fit goes from both ends."""
    reach = len(use.sentence)
    while True:
        first = max(use.start - reach, 0)
        cut = tokenizer(use.sentence[first : use.end + reach], return_offsets_mapping=True)
        if len(cut.input_ids) <= most or reach == 0:
            break
        reach = reach * 3 // 4
    _check_length(len(cut.input_ids), most)
    spans = enumerate(cut.offset_mapping)
    places = [i for i, (start, end) in spans if first + start < use.end and first + end > use.start]
    if not places:
        raise InputError("BERT's tokeniser drops that word: choose another.")
    return cut.input_ids, places


@torch.inference_mode()
def fill(before: str, after: str, name: str, k: int) -> Guesses:
    model, tokenizer = _load(name)
    ids = tokenizer(before + tokenizer.mask_token + after).input_ids
    if ids.count(tokenizer.mask_token_id) != 1:
        raise InputError(f"“{tokenizer.mask_token}” is this model's own blank: leave it out of the sentence.")
    _check_length(len(ids), _most_pieces(model, tokenizer))
    logits = model(input_ids=torch.tensor([ids])).logits[0, ids.index(tokenizer.mask_token_id)]
    p, rows = logits.softmax(-1).topk(min(k, len(logits)))
    return tuple(zip((tokenizer.decode([row]).strip() for row in rows.tolist()), p.tolist(), strict=True))


def _load(name: str) -> hub.HubModel:
    loaded = hub.load(name, "AutoModelForMaskedLM")
    if loaded.model.config.is_encoder_decoder or loaded.tokenizer.mask_token is None:
        raise InputError(f"“{name}” is not an encoder that fills blanks, as BERT is.")
    return loaded


def _most_pieces(model: Any, tokenizer: Any) -> int:
    """The tokeniser's limit if it fits the model's table of positions, whose first two rows RoBERTa skips."""
    positions = getattr(model.config, "max_position_embeddings", None) or 512
    return tokenizer.model_max_length if tokenizer.model_max_length <= positions else positions - 2


def _check_length(pieces: int, most: int) -> None:
    if pieces > most:
        raise InputError(f"A sentence has {pieces:,} word pieces, and this model reads at most {most}.")
