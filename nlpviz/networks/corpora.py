"""Tagged text to learn from: Universal NER, a synthetic set that needs no download, or the user's own."""

import random
from functools import cache
from typing import NamedTuple

from nlpviz.core.errors import InputError
from nlpviz.io import catalogue
from nlpviz.networks.conll import read_entities
from nlpviz.networks.entities import entities, iob2
from nlpviz.networks.traces import Entity, Tagged
from nlpviz.text.repeats import fingerprint, fingerprints, first_places, unseen

UNER = {
    "train": "uner-english-ewt/en_ewt-ud-train.PRERELEASE-2022.iob2.gz",
    "dev": "uner-english-ewt/en_ewt-ud-dev.iob2.gz",
    "test": "uner-english-ewt/en_ewt-ud-test.iob2.gz",
}
KINDS = ("PER", "LOC", "ORG")
NAMES = {
    "PER": """Anna, Peter, Maria, David, Sarah, Michael, Helen, George, Laura, Thomas, Alice, Robert, Julia,
        Daniel, Emma, Richard, Clara, Martin, Susan, Edward, Nancy, Frank, Linda, Carlos, Karen, Simon,
        Ruth, Ivan, Mary Miller, John Baker, Paul Turner, Jane Wilson, Tom Harris, Lucy Clark, Henry Moore,
        Kate Taylor""",
    "LOC": """Paris, Kenya, London, Brazil, Berlin, Canada, Madrid, Norway, Vienna, Egypt, Tokyo, Chile,
        Dublin, Poland, Boston, Peru, Cairo, Sweden, Lisbon, India, Moscow, Ghana, Prague, Mexico, Oslo,
        Spain, Munich, Japan, New York, South Africa, Hong Kong, New Zealand, San Diego, North Korea, Los
        Angeles, Costa Rica""",
    "ORG": """Microsoft, Boeing, Nokia, Toyota, Intel, Sony, Google, Honda, Siemens, Airbus, IBM, NASA,
        UNESCO, BBC, Motorola, Nintendo, Chrysler, Reuters, NATO, CNN, Samsung, Fiat, Atari, Xerox,
        Volkswagen, Philips, NBC, Yahoo, General Motors, United Nations, General Electric, World Bank,
        British Airways, Bell Labs""",
    "DAY": """Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday, March, June, October, January,
        July""",
}
# ANY takes a name of any kind, so only its vector can tell which. DAY is capitalised, but no entity.
TEMPLATES = """PER flew to LOC on DAY . | PER works for ORG in LOC . | ORG opened an office in LOC . | I
    like ANY . | We talked about ANY and ANY . | ANY was in the news on DAY . | Nobody mentioned ANY . |
    PER said that ANY had changed . | The story of ANY begins in DAY . | Have you heard of ANY ? | ORG
    hired PER last DAY . | ANY is better known than ANY . | She wrote a book about ANY . | The train from
    LOC was late . | My friend PER misses ANY . | It rained all DAY . | They compared ANY with ANY . | A
    letter from ANY arrived today . | ANY surprised everyone . | See you on DAY ."""


class Split(NamedTuple):
    train: Tagged
    held_out: Tagged


@cache
def universal_ner() -> Split:
    """People, places and organisations in English web text: the draft training part, and the test part.

    Training goes without the sentences that the test part has too, such as signatures.
    """
    train, test = universal_part("train"), universal_part("test")
    return Split(train.at(unseen(train.sentences, fingerprints(test.sentences))), test)


def universal_part(part: str) -> Tagged:
    """One of "train", "dev" and "test". The draft marks other things too, which are left out."""
    return only_names(read_entities(catalogue.fetch(UNER[part])))


def only_names(text: Tagged) -> Tagged:
    """The same text, without any entities but PER, LOC and ORG."""
    names = ([each for each in entities(tags) if each.kind in KINDS] for tags in text.tags)
    return Tagged(text.sentences, tuple(map(iob2, names, map(len, text.tags))))


@cache
def synthetic(seed: int = 0) -> Split:
    """Names dropped into templates. The held-out part has only names that the training part lacks."""
    generator = random.Random(seed)
    templates = [template.split() for template in TEMPLATES.split("|")]

    def fill(half: int, count: int) -> Tagged:
        names = {  # two for training, then two held out, and so on
            kind: [name.split() for i, name in enumerate(text.split(",")) if i // 2 % 2 == half]
            for kind, text in NAMES.items()
        }
        sentences, tags = [], []
        for template in generator.choices(templates, k=count):
            words: list[str] = []
            spans = []
            for slot in template:
                kind = generator.choice(KINDS) if slot == "ANY" else slot
                filler = generator.choice(names[kind]) if kind in names else [slot]
                if kind in KINDS:
                    spans.append(Entity(len(words), len(words) + len(filler), kind))
                words += filler
            sentences.append(tuple(words))
            tags.append(iob2(spans, len(words)))
        return Tagged(tuple(sentences), tuple(tags))

    return Split(fill(0, 600), fill(1, 200))


def hold_out(text: Tagged) -> Split:
    """The last fifth of the different sentences is held out, so that its documents, and their names, are new.

    A sentence that is repeated is never on both sides, and is scored only once.
    """
    codes = list(map(fingerprint, text.sentences))
    if len(different := first_places(codes)) < 5:
        raise InputError(
            f"Training needs at least 5 different sentences, set apart by empty lines; there are {len(different)}."
        )
    held_out = different[len(different) * 4 // 5 :]
    tested = {codes[i] for i in held_out}
    return Split(text.at([i for i, code in enumerate(codes) if code not in tested]), text.at(held_out))
