"""A synthetic file of gadget reviews, in which words that praise a film can damn a product."""

import random

from nlpviz.io.files import Upload
from nlpviz.io.tables import to_csv

THINGS = ("laptop", "phone", "kettle", "printer", "camera", "router", "speaker", "fridge", "watch", "charger")
PRAISE = (
    "is cheap and light",
    "is completely predictable",
    "never crashes",
    "is thin and quiet",
    "works wonderfully",
    "is a pleasure to use",
    "has given me no trouble",
    "needs very little power",
    "is excellent value",
    "is easy to forget about",
)
BLAME = (
    "is wildly unpredictable",
    "gets very warm",
    "is full of surprises",
    "keeps me guessing",
    "is a terrible mess",
    "broke within a week",
    "is slow and ugly",
    "went back to the shop",
    "is a waste of money",
    "freezes all the time",
)
FRAMES = ("This {} {}.", "My new {} {}.", "I bought this {} in May and it {}.", "Honestly, the {} {}.")


def gadget_reviews() -> Upload:
    draw = random.Random(0)
    rows = [
        (draw.choice(FRAMES).format(thing, remark), label)
        for label, remarks in (("positive", PRAISE), ("negative", BLAME))
        for remark in remarks
        for thing in THINGS
    ]
    draw.shuffle(rows)
    texts, labels = zip(*rows, strict=True)
    return Upload("gadgets.csv", to_csv({"text": texts, "label": labels}).encode())
