"""`perceptron-ner train`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..chain.encoding import EncodingName
from ..corpus import ReadOptions
from ..errors import InputError
from ..settings import LearnerName
from ..workflows.intervals import Interval
from .app import app, note
from .reading import with_read_options

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Output = Annotated[Path, typer.Option("--output", "-o", help="Folder for the spaCy pipeline.")]
Cache = Annotated[
    Path | None, typer.Option(help="Folder for the teacher's work (default: OUTPUT.labels).")
]


def read_corpus(role: str, path: Path, nlp: "Language", reading: ReadOptions) -> "list[Doc]":
    """Read annotated documents, and say what was found."""
    from ..workflows.train import read_corpus

    return read_corpus(role, path, nlp, reading, note)


@app.command()
@with_read_options
def train(
    files: Annotated[list[Path], typer.Argument(help="Annotated files or folders to learn from.")],
    output: Output,
    reading: ReadOptions,
    dev: Annotated[Path | None, typer.Option(help="Annotated data for stopping early.")] = None,
    hold_out: Annotated[
        bool, typer.Option("--hold-out", help="Without --dev, set a tenth of FILES aside for it.")
    ] = False,
    pretrained: Annotated[
        bool, typer.Option("--pretrained", help="Start from the bundled English model.")
    ] = False,
    from_model: Annotated[
        str | None, typer.Option("--from", help="Go on from this pipeline of ours.")
    ] = None,
    keep_labels: Annotated[
        bool | None,
        typer.Option(help="Keep the old model's labels that FILES never use (the default)."),
    ] = None,
    head_start_tokens: Annotated[
        int | None,
        typer.Option(
            min=0, help="Start from the English weights on up to so many tokens (50,000)."
        ),
    ] = None,
    lang: Annotated[str | None, typer.Option(help="spaCy language code (default: en).")] = None,
    encoding: Annotated[EncodingName | None, typer.Option(help="Tags (default: bilou).")] = None,
    learner: Annotated[LearnerName | None, typer.Option(help="Default: perceptron.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Seed for shuffling and dropout.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="The most passes to make.")] = None,
    config: Annotated[
        str, typer.Option(help="default, accurate, or a spaCy config file.")
    ] = "default",
    vectors: Annotated[
        str | None, typer.Option(help="A spaCy pipeline whose word vectors add to the lexicon.")
    ] = None,
    lexicon: Annotated[str | None, typer.Option(help="A lexicon file to use.")] = None,
    no_lexicon: Annotated[bool, typer.Option("--no-lexicon", help="Use no lexicon.")] = False,
    gazetteer: Annotated[
        list[str] | None, typer.Option(help="A list of names, or entity_ruler patterns.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(help="An encoder to fine-tune on FILES, as in hf:roberta-base.")
    ] = None,
    unlabelled: Annotated[
        list[Path] | None, typer.Option(help="Text for the teacher to label: a file or folder.")
    ] = None,
    teacher_epochs: Annotated[
        int | None, typer.Option(min=1, help="Default: 3, and up to 20 for little data.")
    ] = None,
    cache: Cache = None,
) -> None:
    """Train a recogniser and save it as a spaCy pipeline."""
    from ..workflows.train import train

    if lexicon and no_lexicon:
        raise InputError("Give --lexicon or --no-lexicon, not both")
    settings = {
        "pretrained": pretrained or None,
        "keep_labels": keep_labels,
        "head_start_tokens": head_start_tokens,
        "encoding": encoding,
        "learner": learner,
        "seed": seed,
        "lexicon": False if no_lexicon else lexicon,
        "gazetteers": gazetteer,
    }
    chosen = {name: value for name, value in settings.items() if value is not None}
    nlp = train(
        files,
        dev=dev or (),
        hold_out=hold_out,
        output=output,
        from_model=from_model,
        lang=lang,
        vectors=vectors,
        config=config,
        epochs=epochs,
        teacher=teacher,
        unlabelled=unlabelled or (),
        teacher_epochs=teacher_epochs,
        cache=cache,
        reading=reading,
        note=note,
        **chosen,
    )
    if teacher:
        scores = "teacher {teacher:.2f}, student {student:.2f}, perceptron alone {alone:.2f}"
        typer.echo(f"Dev F1: {scores.format_map(nlp.meta['teaching'])}")
    epoch, dev_f1, interval = nlp.meta["training"].values()
    score = "" if dev_f1 is None else f", dev F1 {dev_f1:.2f}"
    score += f", 95% interval {Interval(*interval)}" if interval else ""
    typer.echo(f"Saved {output} (epoch {epoch}{score})")
