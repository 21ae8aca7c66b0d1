"""`python -m recipes.english`"""

from pathlib import Path
from typing import Annotated

import typer

from spacy_perceptron_ner.files import staged
from spacy_perceptron_ner.model import bundled

from .build import build


def main(
    corpora: Annotated[Path, typer.Argument(help="The folder of public corpora.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    cache: Annotated[Path, typer.Option(help="Folder for the teacher's labels.")],
) -> None:
    """Build the bundled English model, for the lexicon that is bundled now."""
    with staged(output) as draft:
        draft.write_bytes(bundled.to_bytes(build(corpora, cache)))
    typer.echo(f"Saved {output}")


typer.run(main)
