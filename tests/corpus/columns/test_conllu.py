import pytest

WORDS = ["Oda", "Venn", "left", "Tarn"]
EXPECTED = "[Oda Venn]PER left [Tarn]LOC"
IN_MISC = [
    "NER=B-PER NER=I-PER NER=O NER=B-LOC",
    "SpaceAfter=No|name=B-PER name=I-PER|Lang=en name=O name=B-LOC",
    "NE=B-PER NE=L-PER _ NE=U-LOC",
    "ner=B-PER|start_char=0 ner=E-PER Translit=B-x ner=S-LOC",
    "B-PER I-PER O B-LOC",
    "NE=PER NE=PER name=left NE=LOC",
    "NE=PER_1 NE=PER_1 _ NE=LOC_2",
]


def conllu(misc):
    rows = enumerate(zip(WORDS, misc.split(), strict=True), 1)
    return "".join(f"{i}\t{word}\t_\tX\t_\t_\t0\tdep\t_\t{cell}\n" for i, (word, cell) in rows)


def plus(cells, heading="NE"):
    rows = enumerate(zip(WORDS, cells.split(), strict=True), 1)
    lines = [f"{i}\t{word}\tPROPN\t{cell}\n" for i, (word, cell) in rows]
    lines.insert(2, "3-4\tleftTarn\t_\t_\n")
    return f"# global.columns = ID FORM UPOS {heading}\n# sent_id = 1\n" + "".join(lines)


@pytest.mark.parametrize("misc", IN_MISC)
def test_entities_in_misc(read, show, misc):
    assert show(read(conllu(misc))) == EXPECTED


def test_the_words_of_a_tagged_multiword_token(read, show):
    token = "1-2\tOdaVenn\t_\t_\t_\t_\t_\t_\t_\tner=S-PER\n"
    assert show(read(token + conllu("_ _ ner=O ner=S-LOC"))) == EXPECTED


@pytest.mark.parametrize(
    "cells",
    ["B-PER I-PER O B-LOC", "B-PER I-PER _ B-LOC", "B-PER I-PER * B-LOC", "1:PER 1 * 2:LOC"],
)
@pytest.mark.parametrize("heading", ["NE", "CONLL:NER"])
def test_conllu_plus(read, show, cells, heading):
    (doc,) = read(plus(cells, heading))
    assert (show([doc]), doc[0].tag_) == (EXPECTED, "PROPN")


def test_conllu_plus_without_ids(read, show):
    assert (
        show(read("# global.columns = LEMMA FORM NER\nbe\tis\tO\nOda\tOda\tB-PER\n"))
        == "is [Oda]PER"
    )


def test_numbered_spans_nest_or_have_gaps(read, show, group, counts):
    docs = read(plus("1:PER;2:X;3:GIVEN 1 * 2"), spans_key="sc")
    assert show(docs) == "[Oda Venn]PER left Tarn?"
    assert group(docs) == ["Oda Venn/PER", "Oda/GIVEN"]
    assert counts() == {"Discontinuous spans": 1, "Nested spans": 1}


def test_coreference_is_not_taken_for_no_entities(read, show, summary):
    assert show(read(conllu("Entity=(1-person Entity=1) _ _"))) == "Oda? Venn? left? Tarn?"
    assert "Entity= are not read" in str(summary)
