"""Readable labels for word pieces, whichever tokeniser cut them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import regex
from tokenizers.models import WordPiece

from nlpviz.text.pieces import piece_label, visible
from nlpviz.transformer.maps import word_starts
from nlpviz.transformer.traces import Token

SPACE_MARKS = "▁Ġ"  # how SentencePiece and byte-level BPE write a space
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")  # scripts with no space between words


def with_words(pieces: Sequence[Token]) -> tuple[Token, ...]:
    """Given tokens whose `word` is their own share of the text, give each the whole word."""
    starts = word_starts(tuple(pieces))
    words = [pieces[a:b] for a, b in zip(starts, [*starts[1:], len(pieces)], strict=True)]
    return tuple(replace(piece, word="".join(p.word for p in word)) for word in words for piece in word)


def _one_word(last: str, first: str) -> bool:
    """Whether two characters with no space between them belong to one word."""
    return last.isalnum() and first.isalnum() and not UNSPACED.search(last + first)


def special_names(tokenizer: Any) -> set[str]:
    """The marks that are no part of a text. An unknown token stands for a word, so it is not among them."""
    added = {token.content for token in tokenizer.added_tokens_decoder.values() if token.special}
    return {*tokenizer.all_special_tokens, *added} - {tokenizer.unk_token} | {tokenizer.eos_token}


def numbered_tokens(tokenizer: Any, ids: Sequence[int]) -> tuple[Token, ...]:
    """Label tokens from their numbers alone: those that a model wrote, or that come without offsets."""
    special, tokens = special_names(tokenizer), list[Token]()
    for label in (piece_label(tokenizer, token) for token in ids):
        mark = next((mark for mark in ("##", "·") if label.startswith(mark) and label != mark), "")
        text = label.removeprefix(mark)
        joined = (
            bool(mark and tokens) and not tokens[-1].special and _one_word(tokens[-1].word[-1:], text[:1])
        )
        tokens.append(Token(label if joined else text, text, continues=joined, special=label in special))
    return with_words(tokens)


def hub_tokens(tokenizer: Any, encoding: Any, texts: Sequence[str]) -> tuple[Token, ...]:
    """Label a `tokenizers.Encoding` from the text that each piece covers.

    Byte-level BPE spells “é” as “Ã©” and may cut one emoji into several pieces, so its own names
    for pieces cannot be shown. WordPiece's are readable, and are kept.
    """
    wordpiece = isinstance(tokenizer.backend_tokenizer.model, WordPiece)
    special = special_names(tokenizer)
    names, sentences, words = encoding.tokens, encoding.sequence_ids, encoding.word_ids
    ends = [(sentence, end) for sentence, (_, end) in zip(sentences, encoding.offsets, strict=True)]
    blank = [not name.strip(SPACE_MARKS) for name in names]
    # Pieces that end at one place share a character, though the first may hold a space before it too.
    shared = Counter(end for end, empty in zip(ends, blank, strict=True) if not empty)
    seen: Counter[Any] = Counter()
    tokens: list[Token] = []
    covered, last = 0, ""  # how far into its text the pieces so far reach, and their last character
    for t, (name, sentence, (start, end)) in enumerate(zip(names, sentences, encoding.offsets, strict=True)):
        if sentence is None or name in special:
            part = tokens[-1].sentence if tokens and sentence is None else sentence or 0
            tokens.append(Token(name, name, special=True, sentence=part))
            covered, last = 0, ""
            continue
        if blank[t]:
            tokens.append(Token("␣", "␣", sentence=sentence))
            last = ""
            continue
        text = texts[sentence][start:end]
        # A piece is `inside` a character if it holds more of the bytes that the piece before began.
        inside = start < covered and sentences[t - 1] == sentence and not blank[t - 1]
        joined = inside or (words[t] == words[t - 1] and start == covered and _one_word(last, text[:1]))
        label = f"·{visible(text)}" if joined and not inside else visible(text)
        if shared[ends[t]] > 1:
            seen[ends[t]] += 1
            label = f"{visible(text)} {seen[ends[t]]}/{shared[ends[t]]}"
        if wordpiece or encoding.ids[t] == tokenizer.unk_token_id:
            label, joined = name, joined or (wordpiece and name.startswith("##"))
        share = texts[sentence][covered:end] if inside else visible(text)
        tokens.append(Token(label, share, continues=joined, sentence=sentence))
        covered, last = end, text[-1:]
    return with_words(tokens)
