"""Saving a pipeline in a folder, in place of nothing but what an earlier run saved there.

A hidden receipt lists the files that were written, with their digests. Other files are left alone.
"""

import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files import KEPT, Input, check_outputs, digest_of, move_all, pipeline_files, scratch_beside

if TYPE_CHECKING:
    from spacy.language import Language

_RECEIPT, _CONFIG = ".written.json", "config.cfg"
_RECOGNIZER = "perceptron_ner"
# What spaCy and our components call their files. It tells them from others without a receipt.
_USUAL_NAMES = {
    *(_CONFIG, "meta.json", "tokenizer", "model", "cfg"),
    *("key2row", "lookups.bin", "strings.json", "vectors", "vectors.cfg"),
}


def check_pipeline_output(
    output: Path, inputs: Iterable[Input] = (), trained: str = _RECOGNIZER
) -> None:
    """Refuse, before any long work, a folder where saving would fail or lose something.

    `trained` is the factory of the component that is being made: a tagger does not replace a
    recogniser.
    """
    check_outputs({*_replaceable(output, trained), output / _CONFIG}, inputs)


def save_pipeline(nlp: "Language", output: Path, trained: str = _RECOGNIZER) -> None:
    """Whole or not at all. The folder itself stays, since it may be in use or a mounted drive."""
    is_new = not output.exists()
    try:
        with scratch_beside(output / _CONFIG) as scratch:
            nlp.to_disk(scratch / "new")
            _swap(scratch / "new", scratch / "old", output, trained)
    finally:
        if is_new:
            _remove_if_empty([*output.rglob("*"), output])


def _swap(draft: Path, discards: Path, output: Path, trained: str) -> None:
    files = sorted(filter(Path.is_file, draft.rglob("*")), key=lambda file: file.name == _CONFIG)
    digests = {file.relative_to(draft).as_posix(): digest_of(file) for file in files}
    receipt = json.dumps({"trained": trained, "files": digests}, indent=2, sort_keys=True)
    (draft / _RECEIPT).write_text(receipt)
    old, arrivals = _replaceable(output, trained), []
    for name in (_RECEIPT, *digests):
        new, path = draft / name, output / name
        if path in old:
            shutil.copymode(path, new)  # What was private stays so.
        elif path.exists():
            if path.is_file() and digest_of(path) == digest_of(new):
                continue
            raise InputError(f"{path}: was not written by this command, {KEPT}")
        arrivals.append((new, path))
    # spaCy loads nothing without the config, which leaves first and comes last. The receipt does
    # the reverse. So a killed process leaves no mixture that loads, and none that blocks a rerun.
    old.sort(key=lambda path: (path.name != _CONFIG, path.name == _RECEIPT))
    move_all([(path, discards / path.relative_to(output)) for path in old] + arrivals)
    _remove_if_empty({path.parent for path in old})


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _replaceable(output: Path, trained: str) -> list[Path]:
    """The files of the pipeline that an earlier run saved, provided that nobody changed them."""
    if not (output / _RECEIPT).exists():
        return _without_receipt(output, trained)
    try:
        receipt = json.loads((output / _RECEIPT).read_bytes())
        earlier, digests = receipt["trained"], dict(receipt["files"])
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{output}: its {_RECEIPT} is damaged, {KEPT}") from None
    if earlier != trained:
        raise InputError(f"{output}: holds a {earlier} that this command did not make, {KEPT}")
    files = {output / name: name for name in digests if (output / name).exists()}
    for file, name in files.items():
        if not (_lies_in(output, file) and digest_of(file) == digests[name]):
            raise InputError(f"{file}: has been changed since it was saved, {KEPT}")
    return [*files, output / _RECEIPT]


def _without_receipt(output: Path, trained: str) -> list[Path]:
    """Version 0.1 wrote none. Its pipelines are known by their components and their blank meta."""
    files = pipeline_files(output)
    if output / _CONFIG not in files:
        if output.is_file() or any(output.glob("[!.]*")):
            raise InputError(f"{output}: exists and is neither empty nor a spaCy pipeline")
        return []
    from spacy.util import load_config

    from .spacy_errors import one_line_errors

    with one_line_errors(output / _CONFIG):
        components = load_config(output / _CONFIG)["components"].values()
    factories = {component.get("factory") for component in components} - {"rule_senter"}
    meta = json.loads((output / "meta.json").read_bytes())
    is_blank = (meta.get("name"), meta.get("version")) == ("pipeline", "0.0.0") and not any(
        meta.get(key) for key in ("description", "author", "performance")
    )
    if factories != {trained} or not is_blank:
        raise InputError(f"{output}: holds a pipeline that this command did not make, {KEPT}")
    return [file for file in files if file.name in _USUAL_NAMES and _lies_in(output, file)]


def _lies_in(folder: Path, file: Path) -> bool:
    """As a file of its own, and not through a link to somewhere else."""
    return file.is_file() and file.resolve() == folder.resolve() / file.relative_to(folder)
