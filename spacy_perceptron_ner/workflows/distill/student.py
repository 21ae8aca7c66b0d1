"""Training a recogniser to imitate a slower pipeline."""

import random
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.util import minibatch, registry

from ...errors import InputError
from ...model.pruning import prune
from ...pipeline.ner.component import PerceptronNER
from ...training.blank import lexicon_at_hand
from ..evaluate import TestSet
from ..fit import EPOCHS
from ..pipelines import new_pipeline, recogniser_of
from ..score import Tally
from .encoder_pipeline import pipeline_of
from .hub import hub_name
from .progress import progress_bar
from .refine import Meanings, Refiner
from .teacher import Teacher, load_teacher, read_shards

# Gold is seen this many times in an epoch, since there is little of it and it is right.
GOLD_WEIGHT = 2
MEGABYTES = 8.0

_HELD_OUT_SHARE, _HELD_OUT_CHARACTERS = 10, 400_000
_PASSAGE_CHARACTERS, _LONGEST_PASSAGE = 5_000, 100_000
_TIMED_CHARACTERS = 30_000
# The documents of this many shards are in memory, and shuffled together.
_SHARDS_AT_ONCE, _SHARD_TOKENS = 8, 40_000
# So many shards, from all over the text, tell the lexicon what kinds of name its words make.
_SHARDS_FOR_CLASSES = 20
# Much text needs few passes: epochs are chosen to visit about this many shards in all.
_SHARD_VISITS, _FEWEST_EPOCHS = 400, 4

# Some tens of thousands of tokens, on disk or in memory.
Shard = Path | list[Example]


class Report(NamedTuple):
    agreement: Tally  # The teacher's entities count as the gold.
    speed_up: float  # From raw text to entities.


def student_of(teacher: Language, config: str = "default") -> Language:
    """An untrained pipeline with the teacher's language and tokenizer."""
    student = new_pipeline(teacher.lang, config)
    student.initialize()
    recipe = student.config["nlp"]["tokenizer"] = teacher.config["nlp"]["tokenizer"]
    student.tokenizer = registry.resolve({"tokenizer": recipe})["tokenizer"](student)
    rules = teacher.tokenizer.to_bytes(exclude=["vocab"])  # type: ignore[union-attr]
    student.tokenizer.from_bytes(rules)
    return student


def teacher_and_student(
    teacher: str,
    config: str = "default",
    *,
    exclude: Sequence[str] = (),
    lang: str | None = None,
    tag_names: dict[str, str] | None = None,
) -> tuple[Language, Language]:
    """A spaCy pipeline gives its student a tokenizer, and `hf:NAME` takes its student's."""
    if not (name := hub_name(teacher)):
        nlp = load_teacher(teacher, exclude)
        if lang not in (None, nlp.lang):
            raise InputError(f"`lang`: the student takes its teacher's language, {nlp.lang}")
        return nlp, student_of(nlp, config)
    if exclude:
        raise InputError(f"`exclude`: {teacher} has no components")
    from .encoder import Encoder

    student = new_pipeline(lang, config)
    student.initialize()
    return pipeline_of(Encoder(name), student, tag_names), student


def distill(
    student: Language,
    teacher: Teacher,
    texts: Iterable[str],
    gold: Sequence[Doc] = (),
    meanings: Meanings | None = None,
    *,
    epochs: int | None = None,
    megabytes: float = MEGABYTES,
) -> Report:
    """Train the student on the teacher's labels for most of the texts, and test it on the rest.

    A label in `gold` stands for itself, unless `meanings` says otherwise.
    """
    held_out: list[str] = []
    shards = list(teacher.label(_hold_out(passages(texts), held_out)))
    if not (shards and held_out):
        raise InputError("Too little text to learn from some and test on the rest")
    ner = recogniser_of(student)
    spread = read_shards(shards[:: 1 + len(shards) // _SHARDS_FOR_CLASSES], student.vocab)
    ner.added_lexicon = lexicon_at_hand(ner.settings, teacher.nlp.vocab, spread)
    lessons: list[Shard] = list(shards)
    if gold:
        refiner = Refiner(read_shards(shards[:_SHARDS_AT_ONCE], student.vocab))
        refined = _refined(gold, meanings or {}, teacher, refiner)
        lessons += GOLD_WEIGHT * in_shards(Example(doc, doc) for doc in refined)
    teach(ner, lessons, epochs or epochs_for(lessons))
    if not ner.current_model.labels:
        raise InputError("The teacher finds no entities in the text")
    ner.current_model = prune(ner.current_model, megabytes)
    # The student is timed before it is scored, while the text is new to it.
    sample = next(iter(minibatch_by_words(held_out, _TIMED_CHARACTERS)))
    speed_up = _seconds(teacher.nlp, sample) / _seconds(student, sample)
    return Report(agreement(student, teacher.label(held_out)), speed_up)


def in_shards(examples: Iterable[Example]) -> list[Shard]:
    return list(minibatch_by_words(examples, _SHARD_TOKENS))


def epochs_for(shards: Sequence[Shard]) -> int:
    return min(EPOCHS, max(_FEWEST_EPOCHS, _SHARD_VISITS // len(shards)))


def teach(ner: PerceptronNER, shards: Sequence[Shard], epochs: int) -> None:
    """Train on more documents than fit in memory."""
    shuffler = random.Random(ner.settings.seed)
    visits = [shard for _ in range(epochs) for shard in shuffler.sample(shards, len(shards))]
    with progress_bar("Training", len(visits), "shard") as bar:
        for group in minibatch(visits, _SHARDS_AT_ONCE):
            ner.update([example for shard in group for example in _examples(shard, ner)])
            bar.update(len(group))
    ner.current_model = ner.current_model  # Frees the trainer.


def _examples(shard: Shard, ner: PerceptronNER) -> list[Example]:
    if isinstance(shard, Path):
        return [Example(doc, doc) for doc in read_shards([shard], ner.vocab)]
    return shard


def agreement(nlp: Language, shards: Iterable[Path]) -> Tally:
    return TestSet(nlp, read_shards(shards, nlp.vocab)).tally()


def _refined(
    gold: Sequence[Doc], given: Meanings, teacher: Teacher, refiner: Refiner
) -> Iterator[Doc]:
    meanings = {ent.label_: [ent.label_] for doc in gold for ent in doc.ents} | dict(given)
    known = {*refiner.label_counts, *chain.from_iterable(teacher.nlp.pipe_labels.values())}
    for label, options in meanings.items():
        if strangers := sorted(set(options) - known):
            raise InputError(
                f"The teacher has no label {strangers[0]}, and it gave "
                f"{', '.join(sorted(refiner.label_counts)) or 'none'}. Say what the gold label "
                f"means with `label` {label}=A,B or leave it out with `label` {label}="
            )
    for taught, original in teacher.relabel(gold):
        yield refiner.refine(taught, original, meanings)


def passages(texts: Iterable[str]) -> Iterator[str]:
    """Long texts are cut, so that even one text can be shuffled and split."""
    for text in texts:
        start = 0
        while start < len(text):
            end = _passage_end(text, start + _PASSAGE_CHARACTERS, start + _LONGEST_PASSAGE)
            yield text[start:end]
            start = end


def _passage_end(text: str, earliest: int, latest: int) -> int:
    """The end of a line if there is one, else of a sentence, else of a word."""
    for mark in ["\n"] if latest >= len(text) else ["\n", ". ", "。", " "]:
        if (place := text.find(mark, earliest, latest)) >= 0:
            return place + len(mark)
    return latest


def _hold_out(texts: Iterable[str], held_out: list[str]) -> Iterator[str]:
    """Yield the texts to learn from, and collect the others. All copies of a text go one way."""
    room, held = _HELD_OUT_CHARACTERS, set()
    for text in texts:
        if text in held:
            continue
        if room > 0 and zlib.crc32(text.encode()) % _HELD_OUT_SHARE == 0:
            held.add(text)
            held_out.append(text)
            room -= len(text)
        else:
            yield text


def _seconds(nlp: Language, texts: Sequence[str]) -> float:
    nlp("Loading is not timed.")
    start = time.perf_counter()
    for _ in nlp.pipe(texts):
        pass
    return time.perf_counter() - start
