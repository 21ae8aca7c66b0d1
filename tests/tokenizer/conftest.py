import pytest
import spacy

from spacy_perceptron_ner import extend_tokenizer


@pytest.fixture(scope="session")
def extended():
    """A shared English pipeline, which tests must not change."""
    nlp = extend_tokenizer(spacy.blank("en"))
    nlp.add_pipe("rule_senter")
    return nlp


@pytest.fixture(scope="session")
def stock():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def split():
    """Tokenize, and show each boundary between tokens as a bar."""
    return lambda nlp, text: "|".join(token.text for token in nlp(text))
