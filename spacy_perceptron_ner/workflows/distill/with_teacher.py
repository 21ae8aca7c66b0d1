"""Improving a recogniser with unlabelled text, through an encoder that learns the same gold."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ...errors import InputError
from ...model.pruning import without_faint_features
from ..fit import Result, dev_scorer, example_of
from ..pipelines import recogniser_of
from ..recall import favour_recall
from .encoder_pipeline import pipeline_of
from .hub import PREFIX, hub_name
from .student import epochs_for, in_shards, passages, teach
from .teacher import Teacher

# Gold is seen this many times in an epoch, since the teacher's mistakes are not in it.
_GOLD_WEIGHT = 3


class DevScores(NamedTuple):
    teacher: float
    student: float
    alone: float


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


class Tuition:
    """One pipeline's training with a teacher. Making it refuses what would fail after an hour."""

    def __init__(
        self, nlp: Language, train: Sequence[Doc], dev: Sequence[Doc], texts: Iterable[str]
    ) -> None:
        self._nlp, self._ner, self._train, self._dev = nlp, recogniser_of(nlp), train, dev
        if self._ner.settings.spans_key is not None:
            raise InputError("`teacher` finds no nested entities, so it does not suit `spans_key`")
        if given := {"pos", "chunks"}.intersection(self._ner.settings.groups):
            raise InputError(f"`unlabelled` text has no {min(given)}, which the features need")
        if not any(doc.ents for doc in dev):
            raise InputError("`teacher` needs entities to judge the student by: give some in `dev`")
        # The teacher's labels for the dev texts would flatter the student.
        annotated = {"", *(_unspaced(doc.text) for doc in (*train, *dev))}
        self._texts = list(passages(text for text in texts if _unspaced(text) not in annotated))
        if not self._texts:
            raise InputError("`unlabelled` has no text beyond the annotated data")

    def fit(
        self,
        alone: Result,
        encoder: str,
        *,
        cache: Path | None,
        teacher_epochs: int | None,
        most_epochs: int | None,
        note: Callable[[str], object],
    ) -> tuple[Result, DevScores]:
        """Go on from the model that the gold `alone` gave, and keep the better one on dev."""
        assert alone.dev_f1 is not None
        with nullcontext(cache) if cache else TemporaryDirectory() as folder:
            teacher = _fine_tuned_pipeline(
                self._nlp, encoder, self._train, Path(folder), teacher_epochs, note
            )
            teacher_f1 = dev_scorer(teacher, self._dev, alone.kept_labels)().scores().f1
            characters = sum(map(len, self._texts))
            note(f"The teacher's dev F1 is {teacher_f1:.2f}. It labels {characters:,} characters")
            labelled = list(Teacher(teacher, Path(folder)).label(self._texts))
            del teacher  # Its memory goes to the student.
            first_model = self._ner.current_model
            student = self._teach(labelled, alone, most_epochs)
        assert student.dev_f1 is not None
        scores = DevScores(teacher_f1, student.dev_f1, alone.dev_f1)
        if scores.student >= scores.alone:
            return student, scores
        note("The student is worse on dev than the perceptron alone, which is kept in its place")
        self._ner.current_model = first_model
        return alone, scores

    def _teach(self, labelled: list[Path], alone: Result, most_epochs: int | None) -> Result:
        gold = in_shards(example_of(self._nlp, doc) for doc in self._train)
        shards = [*labelled, *_GOLD_WEIGHT * gold]
        epochs = min(filter(None, [epochs_for(shards), most_epochs]))
        teach(self._ner, shards, epochs)
        self._ner.current_model = without_faint_features(self._ner.current_model)
        score = dev_scorer(self._nlp, self._dev, alone.kept_labels)
        return alone._replace(epoch=epochs).scored(favour_recall(self._ner, score))


def _fine_tuned_pipeline(student: Language, *arguments: Any) -> Language:
    from .fine_tuning import fine_tuned  # It imports PyTorch.

    return pipeline_of(fine_tuned(*arguments), student)


def _unspaced(text: str) -> str:
    return "".join(text.split())
