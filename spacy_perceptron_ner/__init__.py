"""Fast named entity recognition for spaCy with an averaged structured perceptron."""

__version__ = "0.1.0"
