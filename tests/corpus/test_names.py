import pytest

from spacy_perceptron_ner.corpus.names import read_names
from spacy_perceptron_ner.errors import InputError


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ports.txt", '\ufeffPort Elm\t\r\n\r\n Venn, "Old" Bay '),
        ("ports.csv", 'Port Elm,,\n,,\n"Venn, ""Old"" Bay",,\n'),
        ("ports.tsv", 'Port Elm\t\n\t\n"Venn, ""Old"" Bay"\t\n'),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(write, name, content):
    names = [entry[1:] for entry in read_names(write(content, name))]
    assert names == [("ports", "Port Elm"), ("ports", 'Venn, "Old" Bay')]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ports.txt", "Tarn\nPort Elm\tLOC\n", "line 2: has several columns"),
        ("ports.csv", '"Port Elm",LOC\n', "line 1: has several columns"),
        ("ports.csv", "Port Elm;LOC\n", "line 1: has several columns"),
        ("ports.txt", " \n", "ports.txt: empty"),
        ("ports.txt", b"Pe\xf1alta\n", "line 1: not utf-8 text; save the list as UTF-8"),
    ],
)
def test_a_list_that_could_never_match_is_refused(write, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read_names(write(content, name)))


@pytest.mark.parametrize("top", ["Ports of the north,\n,\n", "Name\n", "Ports\n\nport name\n"])
def test_rows_above_a_spreadsheets_names_are_skipped(write, top):
    names = read_names(write(f"{top}Port Elm\nTarn\n", "ports.csv"))
    assert [name for _, _, name in names] == ["Port Elm", "Tarn"]
