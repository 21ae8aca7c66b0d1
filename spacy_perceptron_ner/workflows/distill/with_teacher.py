"""Improving a recogniser with unlabelled text, through an encoder that learns the same gold."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ...errors import InputError
from ...model.pruning import without_faint_features
from ...settings import Settings
from ..annotation.folds import split
from ..fit import Result, dev_scorer, epochs_of, example_of, fit
from ..pipelines import recogniser_of
from ..recall import favour_recall
from .encoder_pipeline import pipeline_of
from .hub import PREFIX, hub_name
from .student import epochs_for, in_shards, passages, teach
from .teacher import Teacher

# Gold is seen this many times in an epoch, since the teacher's mistakes are not in it.
_GOLD_WEIGHT = 3
_HELD_OUT_SHARE = 10

Note = Callable[[str], object]


class Tuition(NamedTuple):
    """What a recogniser is to learn from, beside its gold."""

    encoder: str
    epochs: int | None  # The encoder's.
    texts: Iterable[str]
    cache: Path | None  # None for a temporary folder.


def encoder_name(teacher: str | None, has_texts: bool, epochs: int | None) -> str | None:
    """The encoder in `teacher`, if there is one and it comes with text to label."""
    if (teacher is not None) != has_texts:
        raise InputError("`teacher` and `unlabelled` go together: the first labels the second")
    if epochs is not None and (teacher is None or epochs < 1):
        raise InputError("`teacher_epochs` must be 1 or more, and needs `teacher`")
    if teacher is None:
        return None
    if name := hub_name(teacher):
        return name
    raise InputError(
        f"`teacher`: {teacher!r} is not like {PREFIX}roberta-base. "
        "To learn from a spaCy pipeline, use `distill`"
    )


def fit_with_teacher(
    nlp: Language,
    train: Sequence[Doc],
    dev: Sequence[Doc],
    tuition: Tuition,
    *,
    epochs: int | None,
    resume: bool,
    note: Note,
) -> Result:
    """`fit`, then train on with a teacher's labels unless that is worse on `dev`."""
    ner = recogniser_of(nlp)
    if not dev:
        train, dev = split(train, _HELD_OUT_SHARE, ner.settings.seed)[0]
        note(f"Dev: {len(dev)} documents held out, to judge the student by")
    _check_teachable(ner.settings, dev)
    texts = _new_passages(tuition.texts, [*train, *dev])
    alone = fit(nlp, train, dev, epochs=epochs, resume=resume)
    model_alone, score = ner.current_model, dev_scorer(nlp, dev, alone.kept_labels)
    with nullcontext(tuition.cache) if tuition.cache else TemporaryDirectory() as folder:
        teacher = _fine_tuned_teacher(nlp, train, tuition, Path(folder), note)
        teacher_f1 = dev_scorer(teacher.nlp, dev, alone.kept_labels)().scores().f1
        size = sum(map(len, texts))
        note(f"The teacher's dev F1 is {teacher_f1:.2f}. It labels {size:,} characters")
        gold = in_shards(example_of(nlp, doc) for doc in train)
        shards = [*teacher.label(texts), *_GOLD_WEIGHT * gold]
        del teacher  # Its memory goes to the student.
        passes = min(epochs_for(shards), epochs_of(nlp, epochs))
        teach(ner, shards, passes)
    ner.current_model = without_faint_features(ner.current_model)
    student = alone._replace(epoch=passes).scored(favour_recall(ner, score))
    nlp.meta["teaching"] = {"teacher": teacher_f1, "student": student.dev_f1, "alone": alone.dev_f1}
    if (student.dev_f1 or 0) >= (alone.dev_f1 or 0):
        return student
    note("The student is worse on dev than the perceptron alone, which is kept in its place")
    ner.current_model = model_alone
    return alone


def _check_teachable(settings: Settings, dev: Sequence[Doc]) -> None:
    """Refuse at once what would fail after an hour."""
    if settings.spans_key is not None:
        raise InputError("`teacher` finds no nested entities, so it does not suit `spans_key`")
    if given := {"pos", "chunks"}.intersection(settings.groups):
        raise InputError(f"`unlabelled` text has no {min(given)}, which the features need")
    if not any(doc.ents for doc in dev):
        raise InputError("`teacher` needs entities to judge the student by: give some in `dev`")


def _new_passages(texts: Iterable[str], golds: Sequence[Doc]) -> list[str]:
    """The teacher's labels for the dev texts would flatter the student."""
    annotated = {"", *(_unspaced(doc.text) for doc in golds)}
    if new := list(passages(text for text in texts if _unspaced(text) not in annotated)):
        return new
    raise InputError("`unlabelled` has no text beyond the annotated data")


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _fine_tuned_teacher(
    student: Language, train: Sequence[Doc], tuition: Tuition, cache: Path, note: Note
) -> Teacher:
    from .fine_tuning import fine_tuned  # It imports PyTorch.

    encoder = fine_tuned(tuition.encoder, train, cache, tuition.epochs, note)
    return Teacher(pipeline_of(encoder, student), cache)
