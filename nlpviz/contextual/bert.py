"""What a masked language model from the hub makes of a word, and of a blank."""

from collections.abc import Sequence

import torch

from nlpviz.contextual.traces import Floats, Guesses, Use
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import hub

BATCH = 8
NAMES = {
    "google-bert/bert-base-uncased": "BERT",
    "distilbert/distilbert-base-uncased": "DistilBERT",
    "FacebookAI/roberta-base": "RoBERTa",
    "google-bert/bert-base-multilingual-cased": "mBERT",
}


@torch.inference_mode()
def word_layers(uses: Sequence[Use], name: str, report: Report = ignore) -> Floats:
    """The mean of the word's pieces at every layer, as (layer, use, dimension)."""
    model, tokenizer = hub.load(name, "AutoModelForMaskedLM")
    found = []
    for first in range(0, len(uses), BATCH):
        report(Progress(first / len(uses), "BERT is reading"))
        part = uses[first : first + BATCH]
        # Asking the tokeniser to pad would change it for every visitor.
        cut = tokenizer([use.sentence for use in part], return_offsets_mapping=True)
        batch = tokenizer.pad({"input_ids": cut["input_ids"]}, padding_side="right", return_tensors="pt")
        _check_length(batch["input_ids"].shape[1], tokenizer.model_max_length)
        h = torch.stack(model.base_model(**batch, output_hidden_states=True).hidden_states)
        for row, (use, spans) in enumerate(zip(part, cut["offset_mapping"], strict=True)):
            pieces = [i for i, (start, end) in enumerate(spans) if start < use.end and end > use.start]
            if not pieces:
                raise InputError("BERT's tokeniser drops that word: choose another.")
            found.append(h[:, row, pieces].mean(1))
    return torch.stack(found, 1).numpy()


@torch.inference_mode()
def fill(before: str, after: str, name: str, k: int) -> Guesses:
    model, tokenizer = hub.load(name, "AutoModelForMaskedLM")
    left, right = tokenizer([before.rstrip(), after], add_special_tokens=False).input_ids
    ids = [tokenizer.cls_token_id, *left, tokenizer.mask_token_id, *right, tokenizer.sep_token_id]
    _check_length(len(ids), tokenizer.model_max_length)
    p, rows = model(torch.tensor([ids])).logits[0, 1 + len(left)].softmax(-1).topk(k)
    return tuple(zip((tokenizer.decode([row]).strip() for row in rows.tolist()), p.tolist(), strict=True))


def _check_length(pieces: int, most: int) -> None:
    if pieces > most:
        raise InputError(f"A sentence has {pieces:,} word pieces, and this model reads at most {most}.")
