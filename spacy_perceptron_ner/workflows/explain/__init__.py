"""Explaining predictions: by the features behind each entity, or by a sentence's best taggings."""

from .decoding import explain
from .taggings import best_taggings

__all__ = ["best_taggings", "explain"]
