"""Fast named entity recognition for spaCy with an averaged structured perceptron.

Each name is imported on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .corpus import ReadOptions, read_gold
    from .errors import InputError
    from .finder import EntityFinder, FoundEntity
    from .pipeline.tokenizer import extend_tokenizer
    from .values import find_values
    from .workflows.explain import best_taggings, explain
    from .workflows.pipelines import load
    from .workflows.train import train

__version__ = "0.2.0"
__all__ = [
    "EntityFinder",
    "FoundEntity",
    "InputError",
    "ReadOptions",
    "best_taggings",
    "explain",
    "extend_tokenizer",
    "find_values",
    "load",
    "read_gold",
    "train",
]

_HOMES = {
    "EntityFinder": "finder",
    "FoundEntity": "finder",
    "InputError": "errors",
    "ReadOptions": "corpus",
    "best_taggings": "workflows.explain",
    "explain": "workflows.explain",
    "extend_tokenizer": "pipeline.tokenizer",
    "find_values": "values",
    "load": "workflows.pipelines",
    "read_gold": "corpus",
    "train": "workflows.train",
}

if not TYPE_CHECKING:  # Or a type checker would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]
