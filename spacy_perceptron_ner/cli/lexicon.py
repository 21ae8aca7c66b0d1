"""`perceptron-ner lexicon`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.options import ReadOptions
from ..files import check_outputs, staged
from .app import Lang, app, note
from .reading import with_read_options


@app.command()
@with_read_options
def lexicon(
    output: Annotated[Path, typer.Option("--output", "-o", help="The lexicon file to write.")],
    reading: ReadOptions,
    vectors: Annotated[
        list[str] | None, typer.Option(help="A spaCy pipeline with word vectors. Repeatable.")
    ] = None,
    brown: Annotated[
        list[Path] | None, typer.Option(help="A file of Brown clusters. Repeatable.")
    ] = None,
    lookups: Annotated[
        bool, typer.Option("--lookups", help="Use the language's tables in spacy-lookups-data.")
    ] = False,
    text: Annotated[
        list[Path] | None, typer.Option(help="A file or folder of text. Repeatable.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(help="A spaCy pipeline that finds entities in the --text.")
    ] = None,
    size: Annotated[int, typer.Option(min=100, help="The most words to list.")] = 400_000,
    lang: Lang = "en",
) -> None:
    """Build a lexicon of word classes from any mix of vectors, Brown clusters and raw text."""
    from ..workflows.lexicon import Ingredients, build_lexicon

    ingredients = Ingredients(vectors or (), brown or (), lookups, text or (), teacher)
    check_outputs([output], [*ingredients.vectors, *ingredients.brown, *ingredients.text, teacher])
    built = build_lexicon(ingredients, size, lang, reading)
    with staged(output) as draft:
        draft.write_bytes(built.data)
    note(f"Wrote {output}: {len(built.names)} classes a word, {len(built.data) / 1e6:.1f} MB")
