"""Fast named entity recognition for spaCy with an averaged structured perceptron."""

__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """Import spaCy only for those who need it, so that the command starts fast."""
    if name == "extend_tokenizer":
        from .pipeline.tokenizer import extend_tokenizer

        return extend_tokenizer
    if name == "explain":
        from .workflows.explain import explain

        return explain
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
