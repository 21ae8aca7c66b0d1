import pytest

from spacy_perceptron_ner.corpus import place_of, read_for_tagging
from spacy_perceptron_ner.errors import InputError

GOOD = "Ilo B-PER\nran O\n\n" * 200


@pytest.mark.parametrize("separator", " \t,")
@pytest.mark.parametrize("row", ["left", "left O x", "left "])
def test_a_rare_damaged_row_is_unknown(read, show, summary, row, separator):
    docs = read(f"Oda B-PER\n{row}\nTarn B-LOC\n\n{GOOD}".replace(" ", separator))
    assert (show(docs[:1]), len(docs)) == ("[Oda]PER left? [Tarn]LOC", 201)
    places = summary.repairs["Rows with too few or too many cells, left unknown"]
    assert (places.count, places.first[0][-6:]) == (1, "line 2")


def test_a_word_that_holds_the_separator_stays_whole(read, show):
    assert show(read(f"{GOOD}Port Elm B-LOC\n")[-1:]) == "Port Elm?"


@pytest.mark.parametrize("row", ["left", "left\tO\tx"])
def test_many_damaged_rows_are_refused(read, row):
    with pytest.raises(InputError, match=r"expected 2 columns.*more such rows from line 601"):
        read(GOOD.replace(" ", "\t") + f"{row}\n" * 30)


def test_details_after_the_tags_of_entities(read, show):
    rows = "1\tOda\tB-PER\t-\tkim\n2\tran\tO\n3\tfar\tO\n"
    assert show(read(rows)) == "[Oda]PER ran far"


def test_a_quoted_line_break(read, write, english, show):
    content = 'word,tag\n"Port\nElm",B-LOC\n",O\n"\n",O\nis,O\nOda,B-PER\n'
    (doc,) = read(content, "a.csv")
    assert show([doc]) == '[Port\nElm]LOC " is [Oda]PER'
    assert [place_of(token).line for token in doc] == [2, 4, 7, 8]
    ((bare, lines),) = read_for_tagging(write(content, "a.csv"), english)
    assert lines.with_tags(bare).startswith('word,tag,predicted\n"Port\nElm",B-LOC,O\n",O,O\n')


def test_numbers_for_tags(read, show):
    content = "Oda 1\nVenn 2\nleft 0\n"
    assert show(read(content, tag_names="O,B-PER,I-PER")) == "[Oda Venn]PER left"
    for options in {}, {"tag_column": 2}, {"tag_names": "O,PER"}:
        with pytest.raises(InputError, match="`tag_names`"):
            read(content, **options)


def test_label_studios_conll(read, show, summary):
    tasks = "Port -X- _ B-Sacred site\nElm -X- _ I-Sacred site\n\nNobody -X- _ O\n\n"
    assert show(read("-DOCSTART- -X- O\n" + tasks)) == "[Port Elm]Sacred site // Nobody"
    assert "unfinished tasks" in str(summary)


def test_unknown_headings_can_be_chosen(read, show):
    content = "TOKEN\tNE-COARSE\tNE-FINE\nOda\tB-pers\tB-pers.ind\nran\tO\tO\nfar\tO\tO\n"
    with pytest.raises(InputError, match=r"line 1.*holds headings.*`tag_column`"):
        read(content)
    assert show(read(content, tag_column="NE-COARSE")) == "[Oda]pers ran far"
