"""The steps of project.yml, which has no way to say that a variable is optional."""

from inspect import unwrap
from pathlib import Path
from typing import Literal, get_args

import typer

from ..chain.encoding import EncodingName
from ..corpus import ReadOptions, read_gold
from ..errors import InputError, check_choice
from . import ablate, evaluate, train
from .app import app, note, use_flags_of

_PARTS = ("train", "dev", "test")
_NEEDED = {"train": ["train"], "evaluate": ["test"], "ablate": ["train", "dev"]}

# The commands as plain functions, which take their reading options as one argument.
_train, _evaluate, _ablate = map(unwrap, (train.train, evaluate.evaluate, ablate.ablate))


@app.command(hidden=True)
def project(
    context: typer.Context,
    step: Literal["train", "evaluate", "ablate"],
    model: str = "",
    train: str = "",
    dev: str = "",
    test: str = "",
    charset: str = "utf-8",
    config: str = "default",
    encoding: str = "",
    lang: str = "",
    study: list[str] | None = None,
    report: Path | None = None,
) -> None:
    """Run a step on the files that are set, or on the starter corpus if none is."""
    use_flags_of(context, step)
    paths, reading = _paths(step, train, dev, test), ReadOptions(charset)
    if encoding:
        check_choice("--vars.encoding", encoding, get_args(EncodingName))
    settings = {"config": config, "encoding": encoding or None, "lang": lang or None}
    if step == "ablate":
        _ablate(reading=reading, study=study, **paths, **settings)
    elif step == "evaluate":
        _evaluate(model, paths["test"], reading, interval=bool(report), report=report)
    else:
        if "test" in paths:
            _check_readable(paths["test"], reading)
        dev_path = paths.get("dev")
        _train([paths["train"]], Path(model), reading, dev_path, hold_out=not dev_path, **settings)
        if "test" in paths:
            _evaluate(model, paths["test"], reading)
        else:
            note("Test: none is set, so none is scored.")


def _paths(step: str, *names: str) -> dict[str, Path]:
    paths = {part: Path(name) for part, name in zip(_PARTS, names, strict=True) if name}
    if not paths:
        note("No files are set, so the starter corpus is used. Its scores say little.")
        return {part: Path("assets", f"{part}.conll") for part in _PARTS}
    for part in _NEEDED[step]:
        if part not in paths:
            raise InputError(f"--vars.{part} is not set, and no starter file is mixed with yours")
    return paths


def _check_readable(path: Path, reading: ReadOptions) -> None:
    """A bad test file should stop the run before it replaces the model."""
    import spacy

    for _ in read_gold(path, spacy.blank("xx"), reading):
        pass
