import json
import pickle

import pytest
from spacy.tokens import DocBin

from spacy_perceptron_ner.corpus import place_of

RECORDS = [{"text": "a b", "label": []}, {"text": "c", "label": []}]
FILES = {
    "a.conll": ("-DOCSTART- O\n\na O\nb O\n\n# id = 2\nc O\n", [3, 4, 7]),
    "a.jsonl": ("\n\n".join(map(json.dumps, RECORDS)), [1, 1, 3]),
    "a.json": (json.dumps(RECORDS, indent=1), [2, 2, 6]),
    "a.csv": ('text,label\n"a\nb",[]\nc d,[]\n', [2, 2, 2, 4, 4]),
    "a.iob": ("a|O b|O\n\nc|O\n", [1, 1, 3]),
    "a.tsv": ("#Text=a b\n1-1\t0-1\ta\t_\n1-2\t2-3\tb\t_\n\n#Text=c\n2-1\t4-5\tc\t_\n", [2, 3, 6]),
}


def places(docs):
    return [place_of(token)[:2] for doc in docs for token in doc]


@pytest.mark.parametrize("name", FILES)
def test_each_token_has_its_line(read, tmp_path, name):
    content, lines = FILES[name]
    assert places(read(content, name)) == [(str(tmp_path / name), line) for line in lines]


def test_brat_gives_the_lines_of_its_text(read, write):
    text = write("a\nb c", "a.txt")
    assert places(read("", "a.ann")) == [(str(text), line) for line in (1, 1, 2, 2)]


def test_paths_are_not_saved_with_a_doc(read, tmp_path):
    (doc,) = read("Oda B-PER\n", "secret.conll")
    assert not doc.user_data
    assert b"secret" not in pickle.dumps(doc)
    assert place_of(doc.copy()[0]) is None
    data = DocBin(docs=[doc, doc]).to_bytes()
    assert [line for _, line in places(read(data, "a.spacy"))] == [1, 2]
