"""`python -m recipes.english`"""

from pathlib import Path
from typing import Annotated

import typer

from spacy_perceptron_ner.files import write_file
from spacy_perceptron_ner.model import bundled

from .build import build


def main(
    corpora: Annotated[Path, typer.Argument(help="The folder of public corpora.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")],
    cache: Annotated[Path, typer.Option(help="Folder for the teacher's labels.")],
) -> None:
    """Build en.model, and en.lexicon: the one that is bundled now, with the lists of names."""
    model = build(corpora, cache)
    write_file(output / "en.lexicon", [model.to_fields()["lexicon"]])
    write_file(output / "en.model", [bundled.to_bytes(model)])


typer.run(main)
