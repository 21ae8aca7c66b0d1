"""The recipe of the bundled English model. docs/english-model.md describes it."""

from collections.abc import Iterator
from itertools import chain, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.model.model import Model
from spacy_perceptron_ner.model.pruning import prune
from spacy_perceptron_ner.pipeline.tokenizer import extend_tokenizer
from spacy_perceptron_ner.workflows.distill import teach
from spacy_perceptron_ner.workflows.distill.refine import Refiner
from spacy_perceptron_ner.workflows.distill.teacher import (
    Teacher,
    carry_over,
    load_teacher,
    read_shards,
    write_shards,
)
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of

from . import conventions, corpora, subjects, texts
from .cleaning import clean
from .telephones import telephone_lines

TEACHER = "en_core_web_lg"
# The `ner` of spaCy's English pipelines needs none of these.
BESIDE_NER = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]

# All chosen on dev data. There is eight times as much Wikipedia as news and web text.
_VISITS_PER_EPOCH = {"wikipedia": 1, "everyday": 2, "gold": 4}
_EPOCHS, _DROPOUT, _MEGABYTES = 4, 0.2, 3.0
# In log-odds. The teacher calls many other capitalised words people, firms and places.
_NAME_PENALTY = 0.75


def build(folder: Path, labels: Path) -> Model:
    """Learn from the corpora in `folder`. The teacher's work is kept in `labels`."""
    student = new_pipeline("en", dropout=_DROPOUT)
    student.initialize()
    ner = recogniser_of(student)
    with TemporaryDirectory() as scratch:
        teach(ner, _shards(folder, labels, Path(scratch)), _EPOCHS)
    names = list(chain(*conventions.NAMES.values()))
    return prune(ner.current_model, _MEGABYTES).with_bias(-_NAME_PENALTY, names)


def _shards(folder: Path, labels: Path, scratch: Path) -> list[Path]:
    teacher = Teacher(load_teacher(TEACHER, BESIDE_NER), labels)
    nlp = spacy.blank("en")
    everyday = list(chain(teacher.label(texts.wikinews(folder)), teacher.label(texts.web(folder))))
    articles = list(teacher.label(texts.wikipedia(folder)))
    refiner = Refiner(read_shards(everyday + articles[::5], nlp.vocab), conventions.trim)
    corrected = (
        refiner.overrule(article, subjects.mentions(article), subjects.MEANINGS)
        for article in read_shards(articles, nlp.vocab)
    )
    parts = {
        "wikipedia": _varied(corrected),
        "everyday": _varied(chain(read_shards(everyday, nlp.vocab), telephone_lines(nlp))),
        "gold": _gold(folder, nlp, teacher, refiner),
    }
    return [
        shard
        for name, docs in parts.items()
        for shard in write_shards(scratch / name, map(clean, docs)) * _VISITS_PER_EPOCH[name]
    ]


def _gold(folder: Path, nlp: Language, teacher: Teacher, refiner: Refiner) -> Iterator[Doc]:
    for pattern in corpora.FILES:
        docs = corpora.read(folder, pattern, nlp)
        meanings = {
            ent.label_: conventions.MEANINGS[ent.label_] for doc in docs for ent in doc.ents
        }
        for taught, gold in teacher.relabel(docs):
            yield refiner.refine(taught, gold, meanings)


def _varied(docs: Iterator[Doc]) -> Iterator[Doc]:
    """The documents, each as one of the pipelines that the model may be put in would split it."""
    extended = extend_tokenizer(spacy.blank("en"))
    joining = extend_tokenizer(spacy.blank("en"), join_compounds=True, join_ranges=True)
    senter = extended.add_pipe("rule_senter")
    tokenizers = cycle([None, extended, None, extended, joining])
    for doc, other, has_sentences in zip(docs, tokenizers, cycle([True, False])):
        doc = carry_over(doc, other.make_doc(doc.text)) if other else doc
        yield senter(doc) if has_sentences else doc
