"""Scoring a pipeline: `testset` finds the outcomes, `analysis` sums up, `report` shows them."""

from .testset import Outcome, TestSet

__all__ = ["Outcome", "TestSet"]
