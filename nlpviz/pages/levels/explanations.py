"""What each tab of the levels page shows, and how it works."""

from nlpviz.course.guides import Tab

TABS = {
    "Levels": Tab(
        label="Five levels",
        shows="Each column is one word, and each row is one way to describe it. Hover over a word to follow it "
        "through the rows.",
        idea="""
        To understand a sentence, a program must answer several kinds of question. Each row of the figure answers
        one, with a real model. The models are small, so they are sometimes wrong.

        | Level | Question | Where the answer comes from |
        |---|---|---|
        | Sounds | How is the word said? | The CMU Pronouncing Dictionary (American English), in the International Phonetic Alphabet. An accent marks the stress, and ? marks a word that the dictionary lacks. |
        | Morphology | Which form of which word is it? | The parser's network predicts the part of speech and the features, such as Past. The lemma of a known word is looked up, and rules about endings guess that of a new one. |
        | Syntax | Which word depends on which? | The dependency parser. Arrows go from head to dependant. |
        | Meaning | What does it name, and what is it like? | The window classifier marks people (PER), places (LOC) and organisations (ORG). Under each noun, verb and adjective stand the two words with the nearest vectors. |
        | Discourse | What ties the sentences together? | Names and nouns that come back, and shared topic. Pronouns are not linked to their names. |

        The levels need each other. “Read” has two sounds, and its tense decides between them. For common words
        like this, the [[part of speech]] or the neighbours choose the sound. Where only the meaning decides, as for
        “bass”, the choice may be wrong. A word has one [[vector|word vector]], however many senses it has.
        """,  # noqa: E501
        equations=r"""
        The tagger reads the whole sentence, and gives each word its most probable tag:
        $$t_i = \operatorname{argmax}_t \; P(t \mid w_1, \ldots, w_n, i)$$
        In the tree, a word's phrase is the word together with the phrases of all its dependants:
        $$\operatorname{phrase}(w) = \{w\} \cup \bigcup_{d \text{ depends on } w} \operatorname{phrase}(d)$$
        """,
        symbols={
            r"w_1, \ldots, w_n": "the $n$ words of the sentence",
            "t_i": "the tag of word $i$: its part of speech and its features",
            "P": "a probability that the network gives",
            r"\operatorname{argmax}_t": "the $t$ for which what follows is largest",
            "d": "a dependant of the word $w$: an arrow goes from $w$ to $d$",
        },
        source="Jurafsky and Martin (2009), *Speech and Language Processing*, chapter 1. For the tags and labels: "
        "de Marneffe and others (2021), *Universal Dependencies*.",
        code=("syntax/levels.py", "textbook/arc_standard.py", "syntax/lemmas.py", "text/pronunciation.py"),
    ),
    "Discourse": Tab(
        label="Discourse",
        shows="Stronger blue means that two sentences are closer in topic. Click a cell for its working, and look "
        "for nouns that come back.",
        idea="""
        A text is more than a list of sentences. Its sentences stay on a topic, and mention the same things again.
        [[Discourse]] is the study of these ties. This tab measures two of them.

        A sentence's **topic** is the sum of the [[word vectors]] of its nouns, verbs and adjectives. Each vector is
        first scaled to length 1. The [[cosine]] between two topics is near 1 if the sentences use related words,
        even when they share no word. A low cosine between neighbours suggests a change of topic.

        The [[entity grid]] has a row for each name or noun that several sentences mention. “Curie” counts as a
        mention of “Marie Curie”. Pronouns do not count: linking “she” to a name is the harder task of
        [[coreference resolution]].
        """,
        equations=r"""
        The two topics are sums of word vectors. Their means would give the same cosine:
        $$u = \sum_i a_i \qquad v = \sum_j b_j$$
        Their dot product multiplies each word of one sentence by each word of the other:
        $$u \cdot v = \sum_i \sum_j a_i \cdot b_j$$
        The cosine divides by both lengths:
        $$\cos(u, v) = \frac{u \cdot v}{\sqrt{(u \cdot u)(v \cdot v)}}$$
        """,
        symbols={
            "a_i": "the vector of word $i$ of the first sentence, with length 1",
            "b_j": "the same for word $j$ of the second sentence",
            "u, v": "the topics of the two sentences",
        },
        source="Foltz, Kintsch and Landauer (1998), *The measurement of textual coherence with latent semantic "
        "analysis*. Barzilay and Lapata (2008), *Modeling local coherence: an entity-based approach*.",
        code=("syntax/levels.py", "textbook/cosine.py"),
    ),
}
