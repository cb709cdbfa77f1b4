"""More training text for the entity tagger: Wikipedia sentences, model-labelled by a BERT tagger."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import torch

from nlpviz.nn.batches import by_length

TEACHER = "dslim/bert-base-NER"
SHORT_SENTENCE = re.compile(r"(?:^|(?<=[a-z]{3}\. ))[A-Z][^.\n]{25,130}[a-z]{3}\.(?= [A-Z]|$)", re.MULTILINE)
NAME = re.compile(r" ([A-Z][A-Za-z]+)")  # capitalised, and not the first word


def sentences_with_names(articles: Iterable[str], count: int) -> list[str]:
    """Short sentences that together show as many common names as possible, since labelling is slow."""
    names, candidates = Counter[str](), []
    for text in articles:
        names.update(NAME.findall(text))
        candidates += SHORT_SENTENCE.findall(text)
    shown: Counter[str] = Counter()
    chosen: dict[str, None] = {}
    for wanted in (4, 3, 2, 1):  # the densest sentences first
        for sentence in candidates:
            new = {name for name in NAME.findall(sentence) if names[name] >= 8 and shown[name] < 2}
            if len(new) >= wanted and len(chosen) < count and sentence not in chosen:
                chosen[sentence] = None
                shown.update(new)
    return list(chosen)


@torch.inference_mode()
def teacher_tags(sentences: Sequence[Sequence[str]], model: Any, tokenizer: Any) -> list[list[str]]:
    """Each word takes the tag of its first word piece."""
    pieces = tokenizer([list(words) for words in sentences], is_split_into_words=True)
    tags = [["O"] * len(words) for words in sentences]
    for chosen in by_length([len(ids) for ids in pieces["input_ids"]], rows=48):
        batch = tokenizer.pad({"input_ids": [pieces["input_ids"][i] for i in chosen]}, return_tensors="pt")
        for i, best in zip(chosen, model(**batch).logits.argmax(-1).tolist(), strict=True):
            for word, label in reversed(list(zip(pieces.word_ids(i), best, strict=False))):
                if word is not None:
                    tags[i][word] = model.config.id2label[label]
    return tags
