"""F1 on each public corpus, as the mean over seeds, with the same settings for all."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean, pstdev
from typing import Annotated, Any

import srsly
import typer
from spacy.attrs import ENT_IOB, ENT_TYPE, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of

from .corpora import CORPORA, read_split
from .measure import print_table

_NO_SPACE_BEFORE = {*".,;:!?%)]}", "'s", "'", "n't", "'m", "'re", "'ve", "'ll", "'d"}
_NO_SPACE_AFTER = {*"([{$"}


def rewritten(doc: Doc, words: list[str], spaces: list[bool] | None = None) -> Doc:
    columns = [ENT_IOB, ENT_TYPE, SENT_START]
    return Doc(doc.vocab, words, spaces).from_array(columns, doc.to_array(columns))


def recased(docs: list[Doc], change: Callable[[str], str]) -> list[Doc]:
    return [rewritten(doc, [change(token.text) for token in doc]) for doc in docs]


def detokenized(doc: Doc) -> Doc:
    """The same gold with the spacing of running text, which a pipeline must tokenize itself."""
    words, spaces, is_quoting = [token.text for token in doc], [True] * len(doc), False
    for position, word in enumerate(words):
        is_quoting ^= word == '"'
        if word in _NO_SPACE_AFTER or (word == '"' and is_quoting):
            spaces[position] = False
        elif word in _NO_SPACE_BEFORE or word == '"':
            spaces[position - 1] = False
    return rewritten(doc, words, spaces)


def f1(nlp: Language, docs: list[Doc], sentences: bool = True) -> float:
    return TestSet(nlp, docs, sentences=sentences).tally().scores().f1


def conll_conditions(nlp: Language, dev: list[Doc], test: list[Doc]) -> Iterator[tuple[str, float]]:
    yield "test, no sentence starts", f1(nlp, test, sentences=False)
    yield "test, lower case", f1(nlp, recased(test, str.lower))
    yield "test, upper case", f1(nlp, recased(test, str.upper))
    yield "dev as raw text", f1(nlp, list(map(detokenized, dev)))


def share_of(row: str, docs: list[Doc], seed: int) -> list[Doc]:
    divisor = row.partition("/")[2]
    return random.Random(seed).sample(docs, len(docs) // int(divisor)) if divisor else docs


def scores(folder: Path, row: str, seeds: int, config: str, settings: dict[str, Any]) -> dict:
    name = row.partition("/")[0]
    if name == "wnut17":  # The bundled weights have learned from it.
        settings = settings | {"head_start_tokens": 0}
    nlp = new_pipeline(CORPORA[name].lang, config, **settings)
    train, dev, test = (read_split(folder, name, part, nlp) for part in ("train", "dev", "test"))
    ner = recogniser_of(nlp)
    found: dict[str, list[float]] = {}
    for seed in range(seeds):
        ner.settings = replace(ner.settings, seed=seed)
        results = [
            ("dev", fit(nlp, share_of(row, train, seed), dev).dev_f1),
            ("test", f1(nlp, test)),
        ]
        if row == "conll2003":
            results += conll_conditions(nlp, dev, test)
        for condition, score in results:
            if score is not None:
                found.setdefault(f"{row} {condition}", []).append(score)
    return found


def main(
    corpora: Path,
    rows: Annotated[
        list[str] | None, typer.Argument(help="Corpora. NAME/10 trains on a tenth of one.")
    ] = None,
    seeds: int = 3,
    config: str = "default",
    settings: Annotated[str, typer.Option(help="The component's settings, as JSON.")] = "{}",
) -> None:
    table = [
        [condition, f"{mean(found):.2f}", f"{pstdev(found):.2f}"]
        for row in rows or CORPORA
        for condition, found in scores(
            corpora, row, seeds, config, srsly.json_loads(settings)
        ).items()
    ]
    print_table(["", "F1", "Standard deviation"], table)


if __name__ == "__main__":
    typer.run(main)
