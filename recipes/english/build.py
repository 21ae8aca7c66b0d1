"""The recipe of the bundled English model. docs/english-model.md describes it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, cycle
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_perceptron_ner import load
from spacy_perceptron_ner.features.extractor import Features
from spacy_perceptron_ner.features.groups import templates_of
from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.files import DATA
from spacy_perceptron_ner.model.model import Model
from spacy_perceptron_ner.model.pruning import prune
from spacy_perceptron_ner.pipeline.tokenizer import extend_tokenizer
from spacy_perceptron_ner.training.blank import blank_model
from spacy_perceptron_ner.workflows.distill.refine import Refiner
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of

from . import conventions, corpora, texts
from .cleaning import clean, with_whole_figures
from .completion import complete, names_only, seconded
from .grammar import Grammar, read_rules
from .lexicon import with_names
from .marked import Marked
from .names import read_names
from .swaps import swapped
from .teacher import Teacher, large, quick_transformer

# All chosen on dev data.
_MADE_UP, _SWAPPED = 15_000, 12_000
_VISITS_PER_EPOCH = {"newswire": 2, "wikipedia": 2, "web": 3, "redocred": 2}
_DRAFT_EPOCHS, _EPOCHS, _DROPOUT, _MEGABYTES = 3, 4, 0.2, 3.6
# In log-odds. The teacher calls many other capitalised words people, firms and places.
_NAME_PENALTY = 0.4


def build(folder: Path, cache: Path) -> Model:
    """Learn from the corpora in `folder`. The teachers' work is kept in `cache`."""
    names, nlp = read_names(folder), spacy.blank("en")
    lexicon = with_names(Lexicon((DATA / "en.lexicon").read_bytes()), names)
    grammar = Grammar(read_rules("figures", "genres"), names)
    taught, weaker = _taught(folder, cache)
    docs = {name: list(varied(part, nlp)) for name, part in taught.items()}
    docs["made up"] = list(varied((grammar.write("{document}") for _ in range(_MADE_UP)), nlp))

    draft = load()
    recogniser_of(draft).current_model = learn(docs, lexicon, _DRAFT_EPOCHS)
    refiner = Refiner(chain(*docs.values()), conventions.trim)
    gold = {
        name: list(complete(golds, draft, refiner, is_partial=name == corpora.PARTIAL))
        for name, golds in corpora.read(folder, nlp)
    }
    # This is the same text with gold names, and the draft has the teacher's figures by heart.
    docs["web"] = list(varied(gold.pop("ewt"), nlp))
    docs |= {name: list(map(names_only, varied(part, nlp))) for name, part in gold.items()}
    docs["second teacher"] = list(varied((seconded(each, draft) for each in weaker), nlp))
    settings = chain(*taught.values(), gold["tweets"], gold["posts"])
    docs["swapped"] = list(varied(swapped(settings, grammar, _SWAPPED), nlp))
    return finish(learn(docs, lexicon, _EPOCHS))


def _taught(folder: Path, cache: Path) -> tuple[dict[str, list[Marked]], list[Marked]]:
    """Each source as both teachers labelled it, and what only the second had time for."""
    first, second = Teacher(quick_transformer, cache), Teacher(large, cache)
    taught: dict[str, list[Marked]] = {}
    weaker: list[Marked] = []
    for name, (passages, more) in texts.chosen(folder).items():
        versions = first.documents(name, passages), second.documents(name, passages)
        taught[name] = list(map(clean, map(with_whole_figures, *versions)))
        weaker += map(clean, second.documents(name, more))
    return taught, weaker


def varied(documents: Iterable[Marked], stock: Language) -> Iterator[Doc]:
    """The documents, each as one of the pipelines that the model may be put in would split it."""
    extended = extend_tokenizer(spacy.blank("en", vocab=stock.vocab))
    joining = extend_tokenizer(
        spacy.blank("en", vocab=stock.vocab), join_compounds=True, join_ranges=True
    )
    senter = extended.add_pipe("rule_senter")
    tokenizers = cycle([stock, extended, stock, extended, joining])
    for document, nlp, has_sentences in zip(documents, tokenizers, cycle([True, True, False])):
        doc = document.to_doc(nlp)
        yield senter(doc) if has_sentences else doc


def learn(parts: Mapping[str, list[Doc]], lexicon: Lexicon, epochs: int) -> Model:
    ner = recogniser_of(new_pipeline(dropout=_DROPOUT, lexicon=False))
    templates = templates_of(ner.settings.groups, lexicon.names, False) + lexicon.templates
    ner.current_model = replace(
        blank_model(ner.settings, "en"), features=Features(templates, lexicon)
    )
    examples = [
        example
        for name, docs in parts.items()
        for example in [Example(doc, doc) for doc in docs] * _VISITS_PER_EPOCH.get(name, 1)
    ]
    for _ in range(epochs):
        ner.update(examples)
    return ner.current_model


def finish(model: Model) -> Model:
    """Prune it, and let no entity hold markup or a break, whatever a stray label did."""
    model = replace(model, features=Features(model.features.names, model.features.lexicon))
    names = list(chain(*conventions.NAMES.values()))
    return prune(model, _MEGABYTES).with_bias(-_NAME_PENALTY, names)
