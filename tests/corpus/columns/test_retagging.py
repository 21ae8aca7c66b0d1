import pickle

import pytest
import spacy

from spacy_perceptron_ner.corpus import CHUNKS, read_for_tagging

FILES = {
    "IOB1 with documents": (
        "-DOCSTART- -X- O\n\nOda NNP I-PER\nIlo NNP B-PER \n\n\n-DOCSTART- -X- O\n\nran VBD O",
        "-DOCSTART- -X- O O\n\nOda NNP I-PER I-PER\nIlo NNP B-PER B-PER\n\n\n"
        "-DOCSTART- -X- O O\n\nran VBD O O\n",
    ),
    "BILOU with comments": (
        "# id = 1\nPort\tO\nElm\tU-LOC\n\n# id = 2\nOda\tO\n",
        "# id = 1\nPort\tO\tB-LOC\nElm\tU-LOC\tL-LOC\n\n# id = 2\nOda\tO\tU-PER\n",
    ),
    "underscores": ("Oda B_PER\n", "Oda B_PER B_PER\n"),
    "bare labels": ("Oda PER\nran O\n", "Oda PER PER\nran O O\n"),
    "a row without a word": (
        "Oda\tB-PER\n\tO\nIlo\tO\n",
        "Oda\tB-PER\tB-PER\n\tO\tO\nIlo\tO\tB-PER\n",
    ),
    "CSV": ('word,tag\nOda,B-PER\n",",O\n', 'word,tag,predicted\nOda,B-PER,B-PER\n",",O,O\n'),
    "no gold": ("Oda NNP\nran VBD\n", "Oda NNP B-PER\nran VBD O\n"),
    "words alone": ("#\nPort\nElm\n\nOda\n", "#\tO\nPort\tB-LOC\nElm\tI-LOC\n\nOda\tB-PER\n"),
}


@pytest.fixture(scope="module")
def ruler():
    nlp = spacy.blank("en")
    names = {"Oda": "PER", "Ilo": "PER", "Port Elm": "LOC"}
    patterns = [{"pattern": name, "label": label} for name, label in names.items()]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    return nlp


@pytest.mark.parametrize(("content", "expected"), FILES.values(), ids=FILES)
def test_lines_come_back_with_a_tag(ruler, write, content, expected):
    tagged = ruler.pipe(read_for_tagging(write(content), ruler), as_tuples=True)
    assert "".join(lines.with_tags(doc) for doc, lines in tagged) == expected


@pytest.mark.parametrize("content", ["Oda NNP I-NP I-PER\n", "Oda NNP I-NP\n"])
def test_docs_have_every_input_but_no_gold(english, write, content):
    ((doc, lines),) = read_for_tagging(write(content), english)
    assert (doc[0].tag_, doc.user_data[CHUNKS], doc[0].ent_iob) == ("NNP", ["I-NP"], 0)
    assert pickle.loads(pickle.dumps(lines)).with_tags(doc) == content.replace("\n", " O\n")
