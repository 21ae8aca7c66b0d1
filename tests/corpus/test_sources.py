import gzip

import pytest
from spacy.tokens import DocBin

from spacy_perceptron_ner.corpus import ReadOptions, open_sources, read_gold, read_texts
from spacy_perceptron_ner.corpus.plain import LONG_TEXT, LONGEST_TEXT
from spacy_perceptron_ner.errors import InputError

FORMATS = [
    ("Oda B-PER\nran O\n", "eng.train", "columns"),
    ("-DOCSTART-\n\nOda\n", "a.txt", "columns"),
    ("Oda\nran\n", "a.CONLL", "columns"),
    ("text,tag\nOda,B-PER\n", "a.csv", "columns"),
    ("id,text\n1,Oda ran\n", "a.csv", "table"),
    ('{"text": "Oda ran"}\n', "a.txt", "json"),
    ("Oda ran.\n", "a.txt", "text"),
    ("Oda\nran\n", "a.txt", "text"),
    ("I ran.\n", "a.txt", "text"),
    ("Oda has type O blood.\n", "a.txt", "text"),
    ("Oda saw a U-boat near Tarn.\n", "a.txt", "text"),
    ("Oda chose plan B\n", "a.txt", "text"),
    ("E-mail Oda today.\n", "a.txt", "text"),
    ("Tarn sent Oda an e-mail.\nIt was short.\n", "a.txt", "text"),
    ("[1] Oda ran.\n", "a.txt", "text"),
    ("# Notes\n", "a.md", "text"),
    ("Alice Smith got a B\nPeter Jones got a B", "a.txt", "text"),
    ("Oda has type O\nIlo has type B\nEva has type O\n", "a.txt", "text"),
    ("Oda saw a U-boat\nIlo saw a U-boat\n", "a.txt", "text"),
    ("Oda\tB\nIlo\tB\n", "a.txt", "text"),
    ("Oda NNP B\nran VBD O\n", "a.txt", "columns"),
    ("id,text\n", "a.csv", "table"),
]


@pytest.mark.parametrize(("content", "name", "expected"), FORMATS)
def test_formats_are_recognised(write, content, name, expected):
    assert [source.format for source in open_sources(write(content, name))] == [expected]


def test_another_character_set(read, show):
    content = b"a O\n" * 5000 + b"\nPe\xf1alta B-LOC\n"
    with pytest.raises(InputError, match=r"data\.txt, line 5002: .*`charset`"):
        read(content)
    assert show(read(content, charset="latin-1")[1:]) == "[Peñalta]LOC"


@pytest.mark.parametrize("charset", ["utf-16", "utf-16-le"])
def test_utf16_needs_naming(read, show, charset):
    content = "Oda B-PER\n".encode(charset)
    with pytest.raises(InputError, match="`charset`"):
        read(content)
    assert show(read(content, charset=charset)) == "[Oda]PER"


@pytest.mark.parametrize("option", ["charset", "format", "alignment"])
def test_wrong_options_are_named(option):
    with pytest.raises(InputError, match=f"`{option}`: 'nonsense'"):
        ReadOptions(**{option: "nonsense"})


def test_gzip(read, show):
    packed = gzip.compress(b"Oda B-PER\n")
    assert show(read(packed, "a.conll.gz")) == "[Oda]PER"
    for damaged in packed[:-12], b"Oda B-PER\n":
        with pytest.raises(InputError, match=r"a\.gz: not a whole gzip file"):
            read(damaged, "a.gz")


def test_a_folder_of_mixed_formats(english, write, show, tmp_path):
    write("Oda B-PER\n", "a.conll")
    write('{"text": "Tarn", "label": [[0, 4, "LOC"]]}', "more/b.jsonl")
    write("About these files", "README.md")
    write(b"\0", ".DS_Store")
    write("Venn B-ORG\n", "licence/license-01.conll")
    assert show(read_gold(tmp_path, english)) == "[Oda]PER // [Venn]ORG // [Tarn]LOC"


@pytest.mark.parametrize("name, mark", [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
def test_texts_under_another_heading(write, name, mark):
    path = write("id,Review,text\n1,Oda ran home,x\n2,So did Venn,y\n".replace(",", mark), name)
    with pytest.raises(InputError, match="`word_column`"):
        list(read_texts(path))
    texts = read_texts(path, ReadOptions(word_column="review"))
    assert list(texts) == ["Oda ran home", "So did Venn"]


def test_a_chosen_column_must_exist(write):
    with pytest.raises(InputError, match="`word_column` is 'review'"):
        list(read_texts(write("id\n1\n2\n", "a.csv"), ReadOptions(word_column="review")))


def test_a_spreadsheet_of_bare_texts(write):
    path = write("Oda ran home\nSo did Venn\n", "a.csv")
    assert list(read_texts(path, ReadOptions(lines=True))) == ["Oda ran home", "So did Venn"]


def test_nothing_to_read(english, tmp_path):
    for path, message in (tmp_path, "holds no files"), (tmp_path / "absent", "no such file"):
        with pytest.raises(InputError, match=message):
            list(read_gold(path, english))


def test_spacy_files(read, show):
    data = DocBin(docs=read("Oda B-PER\nran O\n")).to_bytes()
    assert show(read(data, "a.spacy")) == "[Oda]PER ran"
    for damaged in data[:20], b"", DocBin().to_bytes():
        with pytest.raises(InputError, match=r"a\.spacy: "):
            read(damaged, "a.spacy")


def test_a_text_is_one_document_or_one_for_each_line(write):
    path = write("\ufeffOda ran.\r\n\r\nTarn slept.")
    assert list(read_texts(path)) == ["Oda ran.\n\nTarn slept."]
    assert list(read_texts(path, ReadOptions(lines=True))) == ["Oda ran.", "Tarn slept."]


@pytest.mark.parametrize(("end", "limit"), [("\n\n", LONG_TEXT + 1000), ("\n", LONGEST_TEXT)])
def test_a_long_text_is_split_without_loss(write, end, limit):
    paragraph = "Oda ran. " * 100 + end
    texts = list(read_texts(write(paragraph * 1200)))
    assert "".join(texts) == paragraph * 1200
    assert all(len(text) <= limit and text.endswith(paragraph) for text in texts)


@pytest.mark.parametrize(
    ("content", "message"),
    [(" \n", "empty"), ("a\n" + "b" * (LONGEST_TEXT + 1), "line 2: longer")],
    ids=["empty", "endless line"],
)
def test_unusable_text(write, content, message):
    with pytest.raises(InputError, match=message):
        list(read_texts(write(content)))


def test_texts_come_from_any_format(read, write):
    files = {
        "a.conll": "Oda B-PER\nran O\n",
        "a.jsonl": '{"text": "Oda ran"}\n',
        "a.csv": "Export\nid,text\n1,Oda ran\n",
        "a.spacy": DocBin(docs=read("Oda B-PER\nran O\n")).to_bytes(),
    }
    for name, content in files.items():
        assert [text.strip() for text in read_texts(write(content, name))] == ["Oda ran"]
