"""Building a lexicon: from vectors, Brown clusters and raw text to columns of word classes."""
