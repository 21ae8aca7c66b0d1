"""The steps of project.yml, which has no way to say that a variable is optional."""

from typing import Annotated, Literal

import typer

from ..corpus import ReadOptions, read_gold
from ..errors import InputError
from .app import Charset, app, note

_STARTER = ("assets/train.conll", "assets/dev.conll", "assets/test.conll")
_NEEDED = {"train": ["train"], "evaluate": ["test"], "ablate": ["train", "dev"]}


@app.command(hidden=True)
def project(
    step: Literal["train", "evaluate", "ablate"],
    options: Annotated[list[str] | None, typer.Argument(help="For the step's command.")] = None,
    model: str = "",
    train: str = "",
    dev: str = "",
    test: str = "",
    charset: Charset = "utf-8",
) -> None:
    """Run a step on the files that are set, or on the starter corpus if none is."""

    def run(*arguments: str) -> None:
        if status := app([*arguments, "--charset", charset], standalone_mode=False):
            raise typer.Exit(status)

    if not (train or dev or test):
        train, dev, test = _STARTER
        note("No files are set, so the starter corpus is used. Its scores say little.")
    paths = {"train": train, "dev": dev, "test": test}
    for name in _NEEDED[step]:
        if not paths[name]:
            raise InputError(f"--vars.{name} is not set, and no starter file is mixed with yours")
    extra = [option for option in options or () if not option.endswith("=")]
    if step == "ablate":
        run("ablate", train, "--dev", dev, *(["--test", test] if test else []), *extra)
    elif step == "evaluate":
        run("evaluate", model, test, *extra)
    else:
        if test:
            _check_readable(test, charset)
        run("train", train, "--output", model, *(["--dev", dev] if dev else ["--hold-out"]), *extra)
        if test:
            run("evaluate", model, test)
        else:
            note("Test: none is set, so none is scored.")


def _check_readable(path: str, charset: str) -> None:
    """A bad test file should stop the run before it replaces the model."""
    import spacy

    for _ in read_gold(path, spacy.blank("xx"), ReadOptions(charset)):
        pass
