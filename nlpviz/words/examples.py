"""Words and texts that pages open on."""

MAPS = {
    "Countries": "norway sweden finland denmark ireland france germany italy spain portugal greece poland hungary "
    "russia ukraine turkey iran iraq syria egypt morocco nigeria kenya ethiopia ghana tanzania india pakistan "
    "nepal china japan korea vietnam thailand indonesia australia canada mexico cuba brazil peru chile argentina",
    "Five themes": "red blue green yellow purple white black dog cat horse wolf lion tiger elephant whale frog "
    "king queen prince father mother brother sister uncle aunt bread cheese rice soup butter sugar wine coffee "
    "physics chemistry biology mathematics geometry algebra astronomy economics logic geology",
}

# Words to watch in each corpus, by group.
WIKIPEDIA = (
    "france germany italy spain, king queen prince emperor, two three four five, "
    "january april july october, physics chemistry biology mathematics, red blue green yellow"
)
WATCHED = {
    "News": "fire firefighters winds weather, cricket test wicket match, union workers qantas, "
    "economy rates growth, court charged trial",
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

SENTENCES = "Dogs chase cats.\nCats chase mice.\nDogs and cats like food."
STORY = "The cat sat on the mat.\nThe dog sat on the rug."
