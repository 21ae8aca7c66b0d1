"""Everything that `perceptron-ner train` does: read, train, score and save."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias, TypeGuard

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger

from ..corpus import ReadOptions, Summary, read_gold, read_texts
from ..corpus.sources import is_read_with_another
from ..errors import InputError
from ..pipeline.reader import reading_for
from ..settings import FIXED_BY_A_MODEL
from .annotation.labelled import remember
from .distill.teacher import cache_folder
from .distill.with_teacher import Tuition, encoder_name, fit_with_teacher
from .fit import fit, split_off_dev
from .pipelines import PRESETS, change_settings, load_pipeline, new_pipeline, recogniser_of
from .saving import check_pipeline_output, save_pipeline
from .vectors import choose_lexicon, load_vectors

Item: TypeAlias = str | PathLike[str] | Doc | Example
Data: TypeAlias = Item | Iterable[Item]
Note = Callable[[str], object]

_ANY_FORMAT = ReadOptions()


def train(
    *data: Data,
    dev: Data = (),
    hold_out: bool = False,
    output: str | Path | None = None,
    from_model: str | Path | Language | None = None,
    lang: str | None = None,
    vectors: str | Path | Language | None = None,
    config: str | Path = "default",
    epochs: int | None = None,
    teacher: str | None = None,
    unlabelled: Data = (),
    teacher_epochs: int | None = None,
    cache: str | Path | None = None,
    reading: ReadOptions = _ANY_FORMAT,
    note: Note = logger.info,
    **settings: Any,
) -> Language:
    """Train a recogniser on annotated files, folders, Docs or Examples; return its pipeline.

    dev: Data for stopping early. With `hold_out` and no `dev`, a tenth of `data` is set aside.
    output: A folder to save the pipeline in.
    from_model: A pipeline to go on from, which is copied. Its other components stay, and so do the
        labels that `data` never uses.
    vectors: A pipeline whose word vectors add to the lexicon. Its language is the default `lang`.
    config: "default", "accurate" or a spaCy config file.
    teacher: An encoder such as "hf:roberta-base", to be fine-tuned on `data` for `teacher_epochs`.
        The recogniser also learns its labels for the text of `unlabelled`. It implies `hold_out`.
    cache: A folder for the teacher's work, from which a second run goes on: `OUTPUT.labels`.
    note: Is told what was read and what was kept.
    settings: Any of the component's, such as `pretrained`, `encoding` or `gazetteers`. With
        `spans_key`, nested entities are learned too.

    `nlp.meta["training"]` has the epoch that was kept, its dev F1 and, if that comes from few
    entities, its 95% interval. `nlp.meta["teaching"]` has the dev F1 of the teacher, the student
    and the perceptron alone.
    """
    items, dev_items = [item for each in data for item in _items(each)], _items(dev)
    if epochs is not None and epochs < 1:
        raise InputError(f"`epochs`: {epochs} is not 1 or more")
    texts = _items(unlabelled)
    encoder = encoder_name(teacher, bool(texts), teacher_epochs)
    if output is not None:
        lists = [settings.get("lexicon"), *settings.get("gazetteers", ())]
        inputs = [*items, *dev_items, *texts, encoder, from_model, vectors, config, *lists]
        check_pipeline_output(Path(output), [fspath(each) for each in inputs if _is_path(each)])
    if reading.spans_key not in (None, settings.get("spans_key", reading.spans_key)):
        raise InputError("`spans_key` differs from the one in `reading`")
    if reading.spans_key is not None:
        settings["spans_key"] = reading.spans_key
    if vectors is not None and from_model is not None:
        raise InputError("`vectors` cannot be given with `from_model`, which has its own lexicon")
    source = None if vectors is None else load_vectors(vectors)
    if source and config in PRESETS:
        lang = lang or source.vocab.lang
    nlp = _start(from_model, lang, str(config), settings)
    ner = recogniser_of(nlp)
    docs = read_corpus("Train", items, nlp, reading, note)
    dev_docs = read_corpus("Dev", dev_items, nlp, reading, note) if dev_items else []
    if hold_out and not dev_docs:
        docs, dev_docs = split_off_dev(docs, ner.settings.seed)
        note(f"Dev: {len(dev_docs)} documents held out of the training data")
    resume = from_model is not None
    note("Lexicon: the old model's" if resume else choose_lexicon(nlp, source, docs))
    if encoder:
        folder = cache_folder(cache, output, filter(_is_path, [*items, *dev_items, *texts]))
        tuition = Tuition(encoder, teacher_epochs, _texts_of(texts, reading), folder)
        result = fit_with_teacher(
            nlp, docs, dev_docs, tuition, epochs=epochs, resume=resume, note=note
        )
    else:
        result = fit(nlp, docs, dev_docs, epochs=epochs, resume=resume)
    if result.has_head_start:
        note(
            "Started from the English model's weights, so their licence (CC BY-SA 4.0) holds for "
            "this model too. Set `head_start_tokens` to 0 to start from nothing"
        )
    remember(nlp, (doc.text for doc in (*docs, *dev_docs)))
    if result.kept_labels:
        note(
            f"Kept {len(result.kept_labels)} labels that the data never uses: "
            f"{', '.join(result.kept_labels)}. Turn `keep_labels` off to drop them"
        )
    nlp.meta["training"] = {
        "epoch": result.epoch,
        "dev_f1": result.dev_f1,
        "dev_interval": result.dev_interval and list(result.dev_interval),
    }
    if output is not None:
        save_pipeline(nlp, Path(output))
    return nlp


def read_corpus(
    role: str, data: Data, nlp: Language, reading: ReadOptions, note: Note
) -> list[Doc]:
    """Annotated documents, with a note of what each file held."""
    docs: list[Doc] = []
    items = _items(data)
    paths = {Path(item) for item in items if isinstance(item, str | PathLike)}
    for item in items:
        if isinstance(item, Doc | Example):
            docs.append(item.reference if isinstance(item, Example) else item)
            continue
        if is_read_with_another(Path(item), paths):
            continue
        summary = Summary()
        found = list(read_gold(Path(item), nlp, reading_for(nlp, reading), summary))
        note(f"{role}: {item}: {summary}")
        if not any(found):
            raise InputError(f"{item}: has no annotated text")
        docs += found
    return docs


def _texts_of(items: list[Item], gold_reading: ReadOptions) -> Iterator[str]:
    """The options for formats and columns describe the gold, and would not fit plain text."""
    reading = ReadOptions(gold_reading.charset, lines=gold_reading.lines)
    for item in items:
        if isinstance(item, Doc | Example):
            yield item.text
        else:
            yield from read_texts(Path(item), reading)


def _is_path(item: object) -> TypeGuard[str | PathLike[str]]:
    return isinstance(item, str | PathLike)


def _items(data: Any) -> list[Item]:
    is_one = _is_path(data) or isinstance(data, Doc | Example)
    items = [data] if is_one else [] if data is None else list(data)
    for item in items:
        if not (_is_path(item) or isinstance(item, Doc | Example)):
            raise InputError(f"Expected paths, Docs or Examples, not a {type(item).__name__}")
    return items


def _start(
    model: str | Path | Language | None, lang: str | None, config: str, settings: dict[str, Any]
) -> Language:
    if model is None:
        return new_pipeline(lang, config, **settings)
    nlp = deepcopy(model) if isinstance(model, Language) else load_pipeline(model)
    fixed = [name for name in (*FIXED_BY_A_MODEL, "pretrained") if name in settings]
    fixed += ["config"] * (config != "default") + ["lang"] * (lang not in (None, nlp.lang))
    if fixed:
        raise InputError(f"`{fixed[0]}` cannot be given with `from_model`, which has its own")
    # That an earlier run dropped labels is no reason for this one to.
    change_settings(nlp, recogniser_of(nlp), **{"keep_labels": True} | settings)
    for earlier_scores in ("performance", "teaching"):
        nlp.meta.pop(earlier_scores, None)
    return nlp
