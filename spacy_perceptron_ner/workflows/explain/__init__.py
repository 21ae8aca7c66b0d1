"""Explaining predictions: `decoding` weighs the readings, and `explanation` presents them."""

from .decoding import explain

__all__ = ["explain"]
