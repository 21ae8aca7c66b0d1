"""`python -m recipes.multilingual`"""

from pathlib import Path
from typing import Annotated

import typer

from spacy_perceptron_ner.files import write_file

from .build import build


def main(
    corpora: Annotated[Path, typer.Argument(help="The folder of public corpora.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The lexicon file to write.")],
) -> None:
    """Build the bundled lexicon for all languages but English."""
    write_file(output, [build(corpora).data])
    typer.echo(f"Saved {output}")


typer.run(main)
