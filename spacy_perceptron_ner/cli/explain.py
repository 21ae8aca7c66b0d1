"""`perceptron-ner explain`"""

import re
from typing import Annotated

import typer

from ..errors import InputError
from .app import app, note
from .evaluate import Json, print_json


@app.command()
def explain(
    text: Annotated[str, typer.Argument(help="The text to find entities in.")],
    model: Annotated[
        str | None, typer.Option(help="A pipeline with perceptron_ner. Default: the English model.")
    ] = None,
    expect: Annotated[
        str | None,
        typer.Option(metavar="NAME=LABEL", help="Explain this entity, even if it is not found."),
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="How many features to list for each.")] = 10,
    best: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Show each sentence's N likeliest taggings instead."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show the features that decided each entity, against the runner-up."""
    from ..workflows.explain import best_taggings, explain
    from ..workflows.pipelines import load_pipeline

    if re.search("[\ud800-\udfff]", text):
        raise InputError("TEXT: has bytes that are not characters; give it as UTF-8")
    if best and expect:
        raise InputError("--best ranks whole sentences, so it cannot go with --expect")
    if best:
        sentences = best_taggings(load_pipeline(model), text, best)
        if as_json:
            print_json([sentence.to_json() for sentence in sentences])
        else:
            typer.echo("\n\n".join(map(str, sentences)))
        return
    expected = None if expect is None else _locate(expect, text)
    explanations = explain(load_pipeline(model), text, expected)
    if as_json:
        print_json([explanation.to_json() for explanation in explanations])
    elif explanations:
        typer.echo("\n\n".join(explanation.describe(top) for explanation in explanations))
    else:
        note("No entities. To see why a name is missed, give --expect NAME=LABEL")


def _locate(expectation: str, text: str) -> tuple[int, int, str]:
    """The name's first mention, as a whole word if it has one."""
    name, _, label = map(str.strip, expectation.rpartition("="))
    if not name or not label:
        raise InputError(f"--expect: {expectation!r} is not a pair like 'Oda Venn=PER'")
    pattern = re.escape(name)
    match = re.search(rf"(?<!\w){pattern}(?!\w)", text) or re.search(pattern, text)
    if not match:
        raise InputError(f"--expect: {name!r} is not in the text")
    return match.start(), match.end(), label
