"""Byte-pair subwords (Sennrich, Haddow and Birch, 2016), so that any text can go in."""

import unicodedata
from collections.abc import Iterable, Sequence

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from nlpviz.core.limits import check_text

SPECIALS = ("<pad>", "<s>", "</s>", "<unk>")
PAD, START, END, UNKNOWN = range(4)
LONGEST = 80  # pieces that a model reads at once
SPACE = "▁"  # marks the first piece of a word
WORD = rf"{SPACE}?[\p{{L}}\p{{M}}']+|{SPACE}?[^{SPACE}]"  # a digit or a mark stands alone


class Subwords:
    """Turns text into numbered pieces and back. `Subwords(json)` restores a stored one."""

    def __init__(self, json: str) -> None:
        self.json = json
        self._tokenizer = Tokenizer.from_str(json)
        self._tokenizer.encode_special_tokens = True  # a typed "</s>" is only text
        numbers = self._tokenizer.get_vocab()
        self.pieces = tuple(sorted(numbers, key=numbers.__getitem__))
        self._merges = any(len(piece) > 1 for piece in self.pieces[len(SPECIALS) :])

    def __len__(self) -> int:
        return len(self.pieces)

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """The pieces of each text, followed by END."""
        return [[*each.ids, END] for each in self._tokenizer.encode_batch_fast(list(texts))]

    def decode(self, ids: Sequence[int]) -> str:
        """The text that the pieces spell, without START, END and padding."""
        return str(self._tokenizer.decode(list(ids))).strip()

    def labels(self, ids: Iterable[int]) -> tuple[str, ...]:
        """Pieces as a figure shows them: one that continues a word starts with a middle dot."""
        return tuple(_label(self.pieces[i], self._merges) for i in ids)

    def sentences(self, ids: Sequence[int]) -> list[tuple[int, ...]]:
        """An encoded text as a model takes it: whole if short, or else cut after its full stops."""
        parts, start = [], 0
        for i, piece in enumerate(ids[:-1], 1):
            closes = self.pieces[piece][-1] in ".!?" and self.pieces[ids[i]].startswith(SPACE)
            if ids[i] == END or i - start >= LONGEST or (closes and len(ids) > LONGEST / 2):
                parts.append((*ids[start:i], END))
                start = i
        return parts

    def first_sentence(self, text: str) -> tuple[tuple[int, ...], str]:
        """As much of a text as one picture shows, and a note of anything that is lost."""
        ids = self.encode([check_text(text)])[0]
        first, *rest = self.sentences(ids) or [(END,)]
        notes = (
            [f"Only the first {len(first) - 1} of the text's {len(ids) - 1:,} pieces are shown."]
            if rest
            else []
        )
        if UNKNOWN in first:
            notes.append("Characters that the model never saw in training go in as <unk>.")
        return first, " ".join(notes)


def _label(piece: str, marked: bool) -> str:
    if piece.startswith(SPACE):
        return piece[1:] or "␣"
    return f"·{piece}" if marked and piece[0].isalnum() else piece


def label_after(before: str, label: str) -> str:
    """A label in its place. At the start, or after a hyphen or another mark, a piece continues no word."""
    is_mark = (
        before and unicodedata.category(before[-1])[0] in "PS" and before[-1] not in "'’>"
    )  # l'eau, <unk>
    return label.removeprefix("·") or label if is_mark or not before else label


def in_a_row(labels: Sequence[str]) -> tuple[str, ...]:
    """The labels of a whole text, each in its place."""
    return tuple(map(label_after, ("", *labels), labels))


def choices_after(before: str, labels: Sequence[str]) -> tuple[str, ...]:
    """Rival labels for one place. Where two would read alike, the one with a space before it shows that space."""
    joined = {label_after(before, label) for label in labels if label_after(before, label) != label}
    return tuple(f"␣{label}" if label in joined else label_after(before, label) for label in labels)


def train_subwords(texts: Iterable[str], size: int) -> Subwords:
    """Merge the commonest neighbours until there are `size` pieces; 0 leaves single characters."""
    tokenizer = Tokenizer(models.BPE(unk_token=SPECIALS[UNKNOWN]))
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.NFKC(),
            normalizers.Replace(Regex("[\u2018\u2019]"), "'"),
            normalizers.Replace(Regex(r"[\s\u200b]+"), " "),
            normalizers.Strip(),
        ]
    )
    # Single characters need no mark before the first word.
    scheme = "always" if size else "never"
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Metaspace(SPACE, prepend_scheme=scheme),
            pre_tokenizers.Split(Regex(WORD), "isolated"),
        ]
    )
    tokenizer.decoder = decoders.Metaspace(SPACE, prepend_scheme=scheme)
    trainer = trainers.BpeTrainer(
        vocab_size=size, special_tokens=list(SPECIALS), min_frequency=2, show_progress=False
    )
    tokenizer.train_from_iterator(texts, trainer)
    return Subwords(tokenizer.to_str())
