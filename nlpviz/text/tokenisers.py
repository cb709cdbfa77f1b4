"""Every way in which nlpviz cuts text into words. A model must be given words cut as its training text was.

spacy_words     "Don't!" -> Do n't !      the parser and the entity tagger
plain_words     "Don't!" -> don t         word counts and word vectors
wikitext_words  "Don't!" -> don 't ! </s> the language models
sst_words       "Don't!" -> do n't !      sentiment
elmo_words      "Don't!" -> Do n't !      ELMo
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

import regex

from nlpviz.text.vocabulary import END


def _replaced(text: str, replacements: Mapping[str, str]) -> str:
    for written, plain in replacements.items():
        text = text.replace(written, plain)
    return text


@cache
def _english() -> Any:
    """spaCy's rules for English, which need no trained pipeline."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp


def spacy_sentences(text: str) -> list[list[str]]:
    """The words of each sentence. An empty line also ends a sentence."""
    found = (
        [token.text for token in sentence if not token.is_space]
        for paragraph in _english().pipe(text.split("\n\n"))
        for sentence in paragraph.sents
    )
    return [sentence for sentence in found if sentence]


def spacy_words(text: str) -> list[str]:
    return [token.text for token in _english().tokenizer(text) if not token.is_space]


def plain_words(text: str) -> list[str]:
    """Lower-case words without punctuation. A Chinese character is a word."""
    return [word for word in plain_words_of_each([text])[0].as_py() if word]


def plain_words_of_each(texts: Any) -> Any:
    """The same for many strings at once, as an Arrow array of lists with empty strings among the words."""
    import pyarrow.compute as pc

    spaced = pc.replace_substring_regex(pc.utf8_lower(texts), r"\p{Han}", r" \0 ")
    return pc.split_pattern_regex(pc.utf8_normalize(spaced, "NFC"), r"[^\p{L}\p{M}\p{N}_]+")


_WIKITEXT_WORD = regex.compile(
    r"""<unk>
      | [\p{Han}\p{Hiragana}\p{Katakana}]  # scripts without spaces: a character at a time
      | (?:\p{L}\.){2,}                    # u.s.
      | '(?:s|t|re|ve|ll|d|m)\b            # don 't, as WikiText cuts it
      | [\w--[\p{Han}\p{Hiragana}\p{Katakana}]]+
      | \X""",
    regex.VERBOSE | regex.VERSION1,
)
_WIKITEXT_MARKS = {"\u2019": "'", "\u201c": '"', "\u201d": '"', "@-@": "-", "@,@": ",", "@.@": "."}
_WIKITEXT_MARKS |= dict.fromkeys("\u00ad\u200b\ufeff", "")  # invisible


def wikitext_words(text: str) -> list[str]:
    """Lower-case words and punctuation, with END after each line that has any."""
    pieces = cache(_wikitext_pieces)  # each distinct chunk is cut once
    words: list[str] = []
    for line in text.splitlines():
        words += chain.from_iterable(map(pieces, line.split()))
        if words and words[-1] != END:
            words.append(END)
    return words


def _wikitext_pieces(chunk: str) -> list[str]:
    chunk = unicodedata.normalize("NFC", chunk).lower()
    if chunk.isascii() and chunk.isalnum():
        return [chunk]
    return _WIKITEXT_WORD.findall(_replaced(chunk, _WIKITEXT_MARKS))


def prefix_tokens(prefix: str | Sequence[str]) -> Sequence[str]:
    """The tokens of a text whose last line goes on. A list of tokens stays as it is."""
    if not isinstance(prefix, str):
        return prefix
    return wikitext_words(prefix)[: None if prefix.endswith("\n") else -1]


_SST_WORD = regex.compile(
    r"\p{Han} | \w+?(?=n't\b) | n't\b | '(?:s|re|ve|ll|d|m)\b | [\w--\p{Han}]+ | \.\.\. | -- | (?!\s)\X",
    regex.VERBOSE | regex.VERSION1,
)
_SST_MARKS = {
    **dict.fromkeys(("\u200b", "\ufeff", "<br />"), " "),
    **dict.fromkeys(("\u2018", "\u2019", "`"), "'"),
    **dict.fromkeys(("\u201c", "\u201d", "''"), '"'),
    **{"\u2026": "...", "\u2014": "--", "-lrb-": "(", "-rrb-": ")", "\\/": "/", "\\*": "*"},
}


def sst_words(text: str) -> list[str]:
    """Lower-case words and punctuation, alike for typed text and the Stanford Sentiment Treebank's."""
    return _SST_WORD.findall(_replaced(unicodedata.normalize("NFC", text).lower(), _SST_MARKS))


_ELMO_WORD = re.compile(r"\d+(?:[.,]\d+)+|\w+(?=n't\b)|n't\b|\w+|'(?:s|re|ve|ll|d|m)\b|\S")
SENTENCE_END = re.compile(
    r"(?<=[^\W_A-Z][.!?])(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bSt\.) +(?=[\"A-Z])|(?<=[。！？])(?=.)"
)
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


def elmo_words(sentence: str) -> list[str]:
    """Words in their own case, as in the treebanks: Ann's -> Ann 's. A number keeps its points and commas."""
    return _ELMO_WORD.findall(sentence.translate(_STRAIGHT_QUOTES))


def elmo_sentences(paragraph: str) -> list[str]:
    return SENTENCE_END.split(paragraph)
