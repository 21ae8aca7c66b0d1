"""Accuracy and speed of `value_normalizer`: `python -m benchmarks.values CORPORA_FOLDER`."""
