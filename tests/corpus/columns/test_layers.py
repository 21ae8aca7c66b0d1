import pytest

from spacy_perceptron_ner.workflows.score import score

CLUB = ["Tarn Club/ORG", "Tarn/LOC", "Oda/PER"]
LAYERED = {
    "outer first": "Tarn\tB-ORG\tB-LOC\nClub\tI-ORG\tO\nhired\tO\tO\nOda\tB-PER\tO\n",
    "in any order": "Tarn B-LOC B-ORG O\nClub O I-ORG O\nhired O O O\nOda O B-PER O\n",
    "trailing tabs": "Tarn\tB-ORG\tB-LOC\t\nClub\tI-ORG\tO\t\nhired\tO\tO\t\nOda\tB-PER\tO\t\n",
    "numbered, with sources": (
        "#\tnews.example\t[2009]\t\n1\tTarn\tB-ORG\tB-LOC\n2\tClub\tI-ORG\tO\n"
        "3\thired\tO\tO\n4\tOda\tB-PER\tO\n"
    ),
    "after chunks": (
        "Tarn NNP B-NP B-ORG B-LOC\nClub NNP I-NP I-ORG O\nhired VBD B-VP O O\nOda NNP B-NP B-PER O"
    ),
    "headed": "word,outer_tag,inner_tag\nTarn,B-ORG,B-LOC\nClub,I-ORG,O\nhired,O,O\nOda,B-PER,O\n",
    "ragged": "Tarn\tB-ORG\tB-LOC\nClub\tI-ORG\t-\nhired\tO\nOda\tB-PER\t-\n",
}
RIVALS = {
    "gold and predicted": ("Oda B-PER B-PER\nIlo B-PER B-LOC\nran O O\n", "[Oda]PER [Ilo]LOC ran"),
    "coarse and fine": ("Oda B-PER B-actor\nran O O\n", "[Oda]actor ran"),
    "chunks": ("Oda NNP B-NP O\nran VBD B-VP O\n", "Oda ran"),
}


@pytest.mark.parametrize("content", LAYERED.values(), ids=LAYERED)
def test_all_layers_are_read(read, show, group, counts, content):
    docs = read(content, spans_key="sc")
    assert show(docs) == show(read(content)) == "[Tarn Club]ORG hired [Oda]PER"
    assert group(docs) == CLUB
    assert counts()["Nested spans"] == 1


def test_an_empty_last_layer_hides_nothing(read, show, summary):
    assert show(read("Oda\tB-PER\tO\nleft\tO\tO\nTarn\tB-LOC\tO\n")) == "[Oda]PER left [Tarn]LOC"
    assert "tags from the layers 2, 3" in str(summary)


@pytest.mark.parametrize(("content", "expected"), RIVALS.values(), ids=RIVALS)
def test_columns_that_compete_are_not_layers(read, show, summary, content, expected):
    assert show(read(content)) == expected
    assert "could be the tags too" in str(summary)


def test_one_layer_can_be_chosen(read, show):
    assert show(read(LAYERED["outer first"], tag_column=3)) == "[Tarn]LOC Club hired Oda"


def test_predictions_are_scored_against_the_outermost(write):
    tally = score(write("Tarn B-ORG B-LOC B-ORG\nClub I-ORG O I-ORG\nOda B-PER O O\n"))
    assert (tally.gold, tally.correct) == ({"ORG": 1, "PER": 1}, {"ORG": 1})
