"""The labels of spaCy's English pipelines, kept on disk so that no passage is labelled twice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.util import minibatch
from tqdm import tqdm

from spacy_perceptron_ner.corpus import Entity

from .marked import Marked, joined
from .texts import Passage

# Their `ner` needs none of these.
_BESIDE_NER = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
# One window holds a passage, so that no word is read twice.
_WINDOWS = {"stride": 256, "window": 256, "batch_size": 16}
_SAVE_EVERY = 200


class Teacher:
    """Its folder in `cache` is named after `load`, and has JSON lines of `text` and `ents`."""

    def __init__(self, load: Callable[[], Language], cache: Path) -> None:
        folder = cache / load.__name__
        self._load, self._folder = load, folder
        self._entities = {
            row["text"]: row["ents"]
            for file in sorted(folder.glob("*.jsonl"))
            for row in srsly.read_jsonl(file)
        }

    def documents(self, name: str, passages: Sequence[Passage]) -> Iterator[Marked]:
        """The passages of each document, a line each. New labels go to the file of this name."""
        self._label(name, (passage.text for passage in passages))
        for _, group in groupby(passages, lambda passage: passage.document):
            parts = (
                Marked(text, [Entity(*it) for it in self._entities[text]]) for _, text in group
            )
            yield joined(parts, "\n")

    def _label(self, name: str, texts: Iterable[str]) -> None:
        missing = [text for text in dict.fromkeys(texts) if text not in self._entities]
        for batch in minibatch(tqdm(missing, name, disable=not missing), _SAVE_EVERY):
            batch.sort(key=len)  # Texts are padded to the longest of those that go together.
            for doc in self._nlp.pipe(batch):
                self._entities[doc.text] = [(e.start_char, e.end_char, e.label_) for e in doc.ents]
            self._folder.mkdir(parents=True, exist_ok=True)
            rows = [{"text": text, "ents": self._entities[text]} for text in batch]
            srsly.write_jsonl(
                self._folder / f"{name}.jsonl", rows, append=True, append_new_line=False
            )

    @cached_property
    def _nlp(self) -> Language:
        return self._load()


def recogniser(name: str, config: dict[str, Any] | None = None) -> Language:
    return spacy.load(name, exclude=_BESIDE_NER, config=config or {})


def large() -> Language:
    return recogniser("en_core_web_lg")


def transformer() -> Language:
    windows = {"components": {"transformer": {"model": {"with_spans": _WINDOWS}}}}
    return recogniser("en_core_web_trf", windows | {"nlp": {"batch_size": 4}})


def quick_transformer() -> Language:
    """Cut most layers to 8 bits, for speed.

    Those that end a block read a few huge values. At 8 bits, they would double the share of
    entities that differ from the exact model's.
    """
    import torch
    from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

    nlp = transformer()
    pipe: Any = nlp.get_pipe("transformer")
    (shim,) = (shim for node in pipe.model.walk() for shim in node.shims)
    layers = {
        name: per_channel_dynamic_qconfig
        for name, layer in shim._model.named_modules()
        if isinstance(layer, torch.nn.Linear) and not name.endswith("ffn.output")
    }
    quantize_dynamic(shim._model, layers, inplace=True)
    return nlp
