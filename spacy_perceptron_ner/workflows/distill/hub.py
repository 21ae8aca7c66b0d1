"""Naming a Hugging Face model, and making sure that it can be run."""

from importlib.util import find_spec
from pathlib import Path

from ...errors import InputError

PREFIX = "hf:"


def hub_name(teacher: str | Path) -> str | None:
    """The model's name or folder in `hf:NAME`, or None if the teacher is not written so."""
    if not str(teacher).startswith(PREFIX):
        return None
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            f'{teacher} needs PyTorch: pip install "spacy-perceptron-ner[transformers]"'
        )
    if not (name := str(teacher).removeprefix(PREFIX)):
        raise InputError(f"{PREFIX} needs a model's name or folder, as in {PREFIX}roberta-base")
    # A shell expands no ~ in the middle of a word.
    return str(Path(name).expanduser()) if name.startswith("~") else name
