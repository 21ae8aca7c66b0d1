import numpy as np
import pytest
from spacy.strings import StringStore

from spacy_perceptron_ner.features.layout import lay_out
from spacy_perceptron_ner.features.spelling import spellings_of
from spacy_perceptron_ner.features.tokens import Tokens
from spacy_perceptron_ner.features.words import WordTable


class Text:
    """Documents as the feature kernels take them, from lists of sentences of words."""

    def __init__(self, documents):
        strings = StringStore()
        self.documents = documents
        self.words = [word for document in documents for sentence in document for word in sentence]
        rows = [
            (strings.add(word), position == 0, 0, 0)
            for document in documents
            for sentence in document
            for position, word in enumerate(sentence)
        ]
        lengths = np.int32([sum(map(len, document)) for document in documents])
        self.tokens = Tokens(np.array(rows, np.uint64).reshape(-1, 4), lengths, self.spell)

    def spell(self, positions):
        return spellings_of([self.words[position] for position in positions])

    def laid_out(self, lexicon=None):
        """The words' attributes, and their layout."""
        table = WordTable(lexicon)
        layout = lay_out(self.tokens, table)
        return table.attributes, layout


@pytest.fixture(scope="session")
def text_of():
    return Text


@pytest.fixture(scope="session")
def random_text():
    words = [
        "Oda",
        "ODA",
        "oda",
        "Venn",
        "Tarn",
        "tarn",
        "iTarn",
        "to",
        "the",
        "東京",
        "7",
        ".",
        " ",
    ]

    def random_text(seed, rare_share=0.0):
        random = np.random.default_rng(seed)

        def word():
            is_rare = random.random() < rare_share
            return f"Zq{random.bytes(8).hex()}" if is_rare else words[random.integers(len(words))]

        def some(make, limit):
            return [make() for _ in range(random.integers(limit))]

        return Text([some(lambda: some(word, 12), 8) for _ in range(12)])

    return random_text
