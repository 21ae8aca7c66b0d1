"""The steps of project.yml, which has no way to say that a path is optional."""

from typing import Annotated, Literal

import typer

from ..errors import InputError
from .app import Charset, app, note

_STARTER = ("assets/train.conll", "assets/dev.conll", "assets/test.conll")


@app.command(hidden=True)
def project(
    step: Literal["train", "evaluate"],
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
    needed, path = ("test", test) if step == "evaluate" else ("train", train)
    if not path:
        raise InputError(
            f"--vars.{needed} is not set, and the starter corpus is not mixed with yours"
        )
    if step == "train":
        dev_options = ["--dev", dev] if dev else ["--hold-out"]
        test_options = ["--test", test] if test else []
        run("train", train, "--output", model, *dev_options, *test_options, *options or ())
        if not test:
            note("Test: none is set, so none is scored.")
    else:
        run("evaluate", model, test, *options or ())
