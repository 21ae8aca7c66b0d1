import pytest

from spacy_perceptron_ner.corpus import ReadOptions, read_gold
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.train import read_corpus


@pytest.fixture
def brat(read, write):
    def brat(text, spans, **options):
        write(text, "a.txt")
        return read(spans, "a.ann", **options)

    return brat


@pytest.mark.parametrize("spans", ["T1\tLOC 0 4;5 8\tPort Elm\n", "T1\tLOC 0 8\tPort\nElm\n"])
def test_a_span_over_a_line_break_is_one(brat, summary, spans):
    (doc,) = brat("Port\nElm is cold", spans)
    assert [(ent.text, ent.label_) for ent in doc.ents] == [("Port\nElm", "LOC")]
    assert not summary.repairs


def test_a_folder_gives_each_document_once(english, write, show, tmp_path):
    write("Oda met Ilo", "a.txt")
    write("T1\tPER 0 3\tOda\nR1\tKnows Arg1:T1 Arg2:T1\n#1\tAnnotatorNotes T1\tok\n", "a.ann")
    write("Nobody", "b.txt")
    write("", "b.ann")
    write("[entities]\nPER\n", "annotation.conf")
    assert show(read_gold(tmp_path, english)) == "[Oda]PER met Ilo // Nobody"
    both = sorted(tmp_path.glob("a.*"))
    assert show(read_corpus("Train", both, english, ReadOptions(), print)) == "[Oda]PER met Ilo"


def test_discontinuous_spans_are_unknown(brat, show, counts):
    docs = brat(
        "North and South Tarn", "T1\tLOC 0 5;16 20\tNorth Tarn\nT2\tLOC 10 20\tSouth Tarn\n"
    )
    assert show(docs) == "North? and [South Tarn]LOC"
    assert counts() == {"Discontinuous spans": 1}


@pytest.mark.parametrize("start", [6, 7, 8, 9])
def test_offsets_that_count_line_ends_or_emoji_twice(brat, start):
    (doc,) = brat("🌧 a\r\nb\r\nOda ran", f"T1\tPER {start} {start + 3}\tOda\r\n")
    assert [ent.text for ent in doc.ents] == ["Oda"]


def test_a_damaged_line_is_named(brat):
    with pytest.raises(InputError, match=r"a\.ann, line 2: not a line of brat's"):
        brat("Oda ran", "T1\tPER 0 3\tOda\nT2\tPER four\tran\n")


def test_pubtator_offsets_run_on_into_the_abstract(read, show):
    docs = read("1|t|Oda\n1|a|Ilo ran\n1\t4\t7\tIlo\tPER\n\n2|t|No\n2|a|one\n")
    assert show(docs) == "Oda \n [Ilo]PER ran // No \n one"
