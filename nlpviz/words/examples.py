"""Words and texts that pages open on."""

THEMES = {
    "countries": "france germany italy spain russia china japan india brazil egypt canada mexico",
    "animals": "dog cat horse wolf lion tiger elephant whale frog eagle rabbit snake",
    "people": "king queen prince princess father mother brother sister uncle aunt son daughter",
    "food": "bread cheese rice soup butter sugar wine beer coffee tea potato tomato",
    "sciences": "physics chemistry biology mathematics geometry algebra astronomy economics logic geology",
}

# Words to watch in each corpus, by group.
WIKIPEDIA = (
    "france germany italy spain, king queen prince emperor, two three four five, "
    "january april july october, physics chemistry biology mathematics, red blue green yellow"
)
WATCHED = {
    "News": "israeli palestinian arafat hamas, taliban afghanistan laden qaeda, fire firefighters winds, "
    "cricket test wicket match, union workers qantas, economy rates bank",
    "Toy sentences": "king prince boy father, queen princess girl mother, dog cat horse rabbit, "
    "bread cheese rice soup, tea milk water wine, paris rome cairo tokyo",
    "Novels": "alice hatter gryphon queen, holmes watson lestrade, darcy elizabeth bingley jane, "
    "morning evening night, eyes face hand, mother father sister",
    "Wikipedia 3M": WIKIPEDIA,
    "Wikipedia 16M": WIKIPEDIA,
}

DOCUMENTS = """\
The cat chased the mouse, and the mouse ran.
The dog chased the cat.
The cat and the dog sleep by the fire.
The bank raised the interest rate.
The bank lends money, and the money earns interest.
The river ran past the bank."""

SENTENCES = "I like deep learning.\nI like NLP.\nI enjoy flying."
STORY = "The cat sat on the mat.\nThe dog sat on the rug."
