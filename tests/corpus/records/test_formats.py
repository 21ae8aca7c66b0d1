import json

import pytest

from spacy_perceptron_ner.corpus import ReadOptions, read_docs, read_gold, read_texts
from spacy_perceptron_ner.errors import InputError

TEXT, WORDS = "Ask Oda Venn", ["Ask", "Oda", "Venn"]
TOKENS = [{"orth": w, "ner": tag} for w, tag in zip(WORDS, ["O", "B-PER", "L-PER"], strict=True)]
RECORDS = {
    "spaCy 2": [{"id": 0, "paragraphs": [{"sentences": [{"tokens": TOKENS}]}]}],
    "Dataturks": {
        "content": TEXT,
        "annotation": [{"label": ["PER"], "points": [{"start": 4, "end": 11, "text": "Oda Venn"}]}],
    },
    "Rasa": {
        "rasa_nlu_data": {
            "common_examples": [
                {"text": TEXT, "entities": [{"start": 4, "end": 12, "value": "x", "entity": "PER"}]}
            ]
        }
    },
    "DocRED": {"sents": [WORDS], "vertexSet": [[{"sent_id": 0, "pos": [1, 3], "type": "PER"}]]},
    "DyGIE": {"sentences": [WORDS], "ner": [[[1, 2, "PER"]]]},
    "GLiNER": {"tokenized_text": WORDS, "ner": [[1, 2, "PER"]]},
    "token offsets": {"tokens": WORDS, "entities": [{"start": 1, "end": 3, "type": "PER"}]},
    "token offsets beside a text": {
        "text": TEXT,
        "tokens": WORDS,
        "entity_mentions": [{"start": 1, "end": 3, "entity_type": "PER", "text": "Oda Venn"}],
    },
    "Presidio": {
        "full_text": TEXT,
        "spans": [{"start_position": 4, "end_position": 12, "entity_type": "PER"}],
    },
}
FILES = {name: json.dumps(record) for name, record in RECORDS.items()} | {
    "sentence IOB": "Ask|O Oda|B-PER Venn|I-PER\n",
    "sentence IOB with POS": "Ask|VB|O Oda|NNP|B-PER Venn|NNP|I-PER\r\n\r\n",
    "OpenNLP": "Ask <START:PER> Oda Venn <END>\n",
    "PubTator": "7|t|Ask Oda Venn\n7|a|\n7\t4\t12\tOda Venn\tPER\tD1\n7\tCID\tD1\tD2\n\n",
    "Python": "# Data\nTRAIN_DATA = [\n    ('Ask Oda Venn', {'entities': [(4, 12, 'PER')]}),\n]\n",
}
UNREAD = {
    '{"text": "Oda", "found": [{"start": 0, "end": 3, "label": "X"}]}': '"found".*`tag_column`',
    '{"text": "Oda", "label": [], "found": [[0, 3, "X"]]}': '"found" seems to hold spans',
    '{"text": "Oda", "answer": "accept", "marks": [{"offset": 0, "type": "X"}]}': '"marks"',
    '{"text": "Oda ran", "labels": ["B-PER", "O"]}': '"labels" seems to hold tags',
    '{"tokens": ["Oda"], "bio": ["B-PER"]}': '"bio" seems to hold tags',
    '{"text": "Oda", "entities": ["Oda"]}': '"entities" must be a list of spans',
    '{"text": "Oda", "label": {"name": {"Oda": [[0, 2]]}}}': '"label" must be a list of spans',
    '{"tokens": ["Oda"], "spans": [[0, 3, "X"]]}': "after the last of 1 tokens",
    '{"paragraphs": [{"context": "Oda"}]}': "seems to be spaCy 2",
    'Ask <ENAMEX TYPE="PERSON">Oda</ENAMEX>': "ENAMEX.*`format`",
    '<?xml version="1.0"?><xmi:XMI xmlns:xmi="x">': "UIMA.*WebAnno TSV 3",
    "nlu:\n- intent: ask\n  examples: |\n    - ask [Oda](name)\n": "Rasa",
    "#begin document (a); part 000\na 0 0 Oda NNP (PERSON)\n": "CoNLL-2012",
    "Ask <START:PER> Oda <END> and <START:PER> Ilo\n": "line 1: OpenNLP",
    "Ask|O Oda|B-PER or|O Ilo|B-PER now\n": "line 1: expected word.tag",
    "DATA = [\n('a' + b, {'entities': []})]\n": "line 2: not a Python list",
    "T1\tPER 0 3\tOda\n": "brat keeps a text and its spans apart",
    "PK\3\4\0\0": "zip archive",
}


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_formats_are_recognised_by_content(read, write, show, summary, content):
    assert show(read(content)).strip() == "Ask [Oda Venn]PER"
    assert not summary.repairs
    assert [text.strip() for text in read_texts(write(content))] == [TEXT]


@pytest.mark.parametrize(("content", "message"), UNREAD.items())
def test_unread_annotation_is_neither_text_nor_empty(english, write, content, message):
    for reader in read_gold, read_docs:
        with pytest.raises(InputError, match=message):
            list(reader(write(content), english))


def test_markup_is_text_on_request(write):
    path = write(FILES["OpenNLP"])
    assert list(read_texts(path, ReadOptions(format="text"))) == [FILES["OpenNLP"]]


def test_a_sentence_on_each_line(read, show):
    docs = read("Oda|B-PER left|O Tarn|B-LOC\nIlo|B-PER a|b|O ||O\n", "a.iob")
    assert show(docs) == "[Oda]PER left [Tarn]LOC // [Ilo]PER a|b |"


def test_keys_can_be_chosen(read, show):
    record = json.dumps({"body": TEXT, "found": [[4, 12, "PER"]]})
    assert show(read(record, word_column="body", tag_column="found")) == "Ask [Oda Venn]PER"
    record = json.dumps({"text": WORDS, "bio": ["O", "B-PER", "I-PER"]})
    assert show(read(record, word_column="text", tag_column="bio")) == "Ask [Oda Venn]PER"


@pytest.mark.parametrize("names", ["O,B-PER,I-PER", ["O", "PER", "PER"], "0=O,2=I-PER,1=B-PER"])
def test_numbered_tags(read, show, names):
    records = [
        {"tokens": [*WORDS, "."], "ner_tags": [0, 1, 2, -100]},
        {"tokens": [], "ner_tags": []},
    ]
    assert show(read(json.dumps(records), tag_names=names)) == "Ask [Oda Venn]PER .?"
    with pytest.raises(InputError, match=r"'9' is not a tag.*`tag_names`"):
        read('{"tokens": ["a"], "ner_tags": [9]}', tag_names=names)


@pytest.mark.parametrize("names", ["O,B-LOC,B-PER", "2=PER"])
def test_numbered_labels(read, show, names):
    record = {"text": TEXT, "annotations": [{"start_offset": 4, "end_offset": 12, "label": 2}]}
    assert show(read(json.dumps(record), tag_names=names)) == "Ask [Oda Venn]PER"
    with pytest.raises(InputError, match=r"the label 2 is a number.*`tag_names`"):
        read(json.dumps(record))


def test_a_docs_own_json(english, read, show, group):
    doc = english(TEXT)
    doc.ents = []
    assert show(read(json.dumps(doc.to_json() | {"spans": {}}))) == TEXT
    doc = english(TEXT)
    doc.spans["sc"] = [doc.char_span(4, 12, "PER"), doc.char_span(4, 7, "GIVEN")]
    assert group(read(json.dumps(doc.to_json()), spans_key="sc")) == ["Oda Venn/PER", "Oda/GIVEN"]
    with pytest.raises(InputError, match="`spans_key`"):
        read(json.dumps(doc.to_json()))


def test_a_data_frame_of_python_lists(read, show):
    table = "text,label\nAsk Oda,\"[(4, 7, 'PER')]\"\nNo one,[]\n"
    assert show(read(table, "a.csv")) == "Ask [Oda]PER // No one"


def test_sentences_and_parts_of_speech_are_kept(read, show):
    sentences = [{"tokens": [{"orth": word, "tag": "NNP", "ner": "I-PER"}]} for word in WORDS[1:]]
    docs = read(json.dumps({"paragraphs": [{"sentences": sentences}]}))
    assert show(docs) == "[Oda]PER / [Venn]PER"
    assert docs[0][0].tag_ == read(FILES["sentence IOB with POS"])[0][1].tag_ == "NNP"
