from pathlib import Path

import pytest

from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.score import Tally, score

# Each .expected file is what the conlleval script (version 2004-01-26) printed.
CASES = sorted((Path(__file__).parent / "conlleval").glob("*.txt"))


def counts(tally):
    return tally.gold.total(), tally.found.total(), tally.correct.total()


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_report_is_conllevals(path):
    assert score(path).report() == path.with_suffix(".expected").read_text()


@pytest.mark.parametrize("prefixes", ["UUBL", "SSBE", "BBBI"])
def test_adjacent_entities_in_any_scheme(write, prefixes):
    assert counts(score(write("".join(f"a {p}-X {p}-X\n" for p in prefixes)))) == (3, 3, 3)


def test_strict_mode_repairs_nothing(write):
    path = write("a B-ORG I-ORG\nb I-ORG I-ORG\nc O O\n")
    assert (score(path).scores().f1, score(path, strict=True).scores().f1) == (100, 0)


@pytest.mark.parametrize(
    "content",
    [
        "a I-X I-X\n-X- O O\nb I-X O\n",
        "I-X I-X\n\nI-X O\n",
        "I-X\ta\tI-X\r\n\r\nI-X\tb c\tO\r\n",
        "# id = 1\n1\ta\tI-X\t-\tI-X\n\n# a note\n1\t#\tI-X\t-\tO\n",
        'word,tag,predicted\n",",I-X,I-X\n,,\nb,I-X,O\n',
    ],
    ids=["boundary", "tags alone", "tag first", "comments and extras", "CSV"],
)
def test_layouts(write, content):
    tally = score(write(content))
    assert (tally.tokens, *counts(tally)) == (2, 2, 1, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a O O\nb O\nc O O\n", "line 2: has 2 columns"),
        ("a B-X B-X\nb O B-Y\nc O 0\n", "line 3: '0' is not a tag"),
        ("a B-X\nb O\n", "a gold and a predicted tag"),
        ("\n", "empty"),
    ],
)
def test_faults(write, content, message):
    with pytest.raises(InputError, match=message):
        score(write(content))


def test_the_report_from_spans():
    tally = Tally()
    tally.add_entities([(0, 3, "PER"), (8, 12, "LOC")], [(0, 3, "PER")])
    tally.add_tags(["B-PER", "O", "B-LOC"], ["B-PER", "O", "O"])
    assert tally.report().splitlines()[:2] == [
        "processed 3 tokens with 2 phrases; found: 1 phrases; correct: 1.",
        "accuracy:  66.67%; precision: 100.00%; recall:  50.00%; FB1:  66.67",
    ]


def test_the_command_takes_the_scripts_options(run):
    result = run("score", "-l", "-r", "-o", "no", "-d", ":", stdin="a:N:N\nb:N:no\nc:no:no\n")
    assert result.stdout.splitlines() == [
        r"        & Precision &  Recall  & F$_{\beta=1} \\\hline",
        r"N       &  100.00\% &  50.00\% &  66.67 \\\hline",
        r"Overall &  100.00\% &  50.00\% &  66.67 \\\hline",
    ]
