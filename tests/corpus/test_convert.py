import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_perceptron_ner.corpus import CHUNKS, MISALIGNED, read_docs, read_gold
from spacy_perceptron_ner.corpus.columns.passages import HEAD_LINES
from spacy_perceptron_ner.corpus.tags import SCHEMES, Notation, decode, encode
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.convert import convert

AWKWARD_WORDS = ["#", "#x", '"', '"a"', ",", "O", "I", "B-X", "-", "1", "word", "Port Elm", "🌧"]
words = st.sampled_from(AWKWARD_WORDS) | st.text(st.characters(categories="LNPS"), min_size=1)
labels = st.sampled_from(["PER", "work-of-art", "Sacred site", "B"])
phrases = st.tuples(st.lists(words, min_size=1, max_size=3), st.none() | st.just("-") | labels)
sentences = st.lists(phrases, min_size=1, max_size=4)
corpora = st.lists(st.lists(sentences, min_size=1, max_size=3), min_size=1, max_size=3)


def build(vocab, document):
    """A Doc from sentences of phrases, whose label is None outside and "-" where unknown."""
    words, tags, starts = [], [], []
    for sentence in document:
        starts += [i == 0 for i in range(sum(len(phrase) for phrase, _ in sentence))]
        for phrase, label in sentence:
            words += phrase
            tags += [
                {None: "O", "-": None}.get(label, f"{'I' if i else 'B'}-{label}")
                for i in range(len(phrase))
            ]
    return Doc(vocab, words=words, sent_starts=starts, ents=tags)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round trips")


@given(corpora, st.sampled_from(sorted(set(SCHEMES) - {"io"})), st.booleans())
def test_round_trips(english, show, folder, corpus, scheme, has_pos):
    docs = [build(english.vocab, document) for document in corpus]
    # Before a POS column, words that are all numbers would pass for an index.
    has_pos &= any(token.text.isalpha() for doc in docs for token in doc)
    for token in (token for doc in docs for token in doc if has_pos):
        token.tag_ = "NN"
    path = folder / "0.spacy"
    DocBin(docs=docs).to_disk(path)
    for name in "1.jsonl", "2.conll", "3.spacy", "4.conll.gz":
        summary = convert(path, path := folder / name, english, encoding=scheme)
        copies = list(read_docs(path, english))
        assert show(copies) == show(docs)
        assert {token.tag_ for doc in copies for token in doc} == {"NN" if has_pos else ""}
        assert all(kind.startswith("Tokens without a tag") for kind in summary.repairs)


@given(st.text(st.sampled_from("ab .\n\t\u2028🌧"), min_size=1).filter(str.strip), st.data())
def test_any_offsets_are_read_and_survive_json(english, show, folder, text, data):
    spans = st.tuples(st.integers(0, len(text)), st.integers(1, 5), labels)
    spans = [[start, start + size, label] for start, size, label in data.draw(st.lists(spans))]
    source, copy = folder / "a.jsonl", folder / "b.jsonl"
    source.write_text(json.dumps({"text": text, "label": spans}))
    convert(source, copy, english)
    (before,), (after,) = read_gold(source, english), read_gold(copy, english)
    assert after.text == text
    assert (show([after]), after.user_data) == (show([before]), before.user_data)
    assert all(ent.text == ent.text.strip() for ent in after.ents)
    assert len(copy.read_text("utf-8").splitlines()) == 1


@given(st.lists(st.sampled_from(["O", *(f"{p}-{x}" for p in "BILUESM" for x in "XY")])))
def test_any_tags_decode_to_entities_that_every_scheme_keeps(tags):
    notation = Notation()
    entities = decode([notation[tag] for tag in tags])
    assert sum(end - start for start, end, _ in entities) == len(tags) - tags.count("O")
    for scheme in set(SCHEMES) - {"io"}:
        assert decode([notation[tag] for tag in encode(entities, len(tags), scheme)]) == entities


def test_pos_chunks_and_misaligned_spans_survive(english, write, tmp_path):
    path = write("Oda NNP I-NP I-PER\n\nran VBD I-VP O\n")
    for name in "a.jsonl", "a.spacy", "a.conll":
        convert(path, path := tmp_path / name, english, encoding="iob1")
        assert [doc.user_data[CHUNKS] for doc in read_gold(path, english)] == [["I-NP"], ["I-VP"]]
    assert path.read_text() == "Oda\tNNP\tI-NP\tI-PER\n\nran\tVBD\tI-VP\tO\n\n"
    convert(write('{"text": "TarnHill", "label": [[0, 4, "LOC"]]}'), tmp_path / "b.spacy", english)
    (doc,) = read_gold(tmp_path / "b.spacy", english)
    assert list(doc.user_data[MISALIGNED]) == [(0, 4, "LOC")]


def test_what_columns_cannot_hold_is_reported(english, write, tmp_path):
    record = {"text": "Oda Ilo left.\n\tTarn slept.", "label": [[0, 3, "PER"], [4, 7, "PER"]]}
    summary = convert(write(json.dumps(record)), tmp_path / "a.conll", english, encoding="io")
    assert (tmp_path / "a.conll").read_text().split()[::2] == [
        "Oda",
        "Ilo",
        "left",
        ".",
        "Tarn",
        "slept",
        ".",
    ]
    assert {kind: places.count for kind, places in summary.repairs.items()} == {
        "White-space tokens, left out": 1,
        "Entities that IO merges with the one before": 1,
    }


def test_an_entity_outlives_a_sentence_start_within_it(english, show, tmp_path):
    doc = Doc(english.vocab, words=["St.", "Oda"], sent_starts=[True, True], ents=["B-X", "I-X"])
    DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    convert(tmp_path / "a.spacy", tmp_path / "a.conll", english)
    assert show(read_gold(tmp_path / "a.conll", english)) == "[St. Oda]X"


def test_marks_may_begin_late(english, write, tmp_path):
    sentences = ("a O\n" * 100 + "\n") * (HEAD_LINES // 100)
    convert(write(sentences + "-DOCSTART- O\nb O\n\nc O\n"), tmp_path / "a.conll", english)
    assert [len(doc) for doc in read_gold(tmp_path / "a.conll", english)] == [100] * 100 + [2]


def test_plain_text_becomes_unknown_tokens(english, write, tmp_path):
    convert(write("Oda ran."), tmp_path / "a.conll", english)
    assert (tmp_path / "a.conll").read_text() == "Oda\t-\nran\t-\n.\t-\n\n"


def test_the_input_is_never_overwritten(english, write, tmp_path):
    path = write("Oda I-PER\n", "a.conll")
    (link := tmp_path / "link.conll").symlink_to(path)
    for source, destination in (path, path), (path, link), (tmp_path, path):
        with pytest.raises(InputError, match="is being read"):
            convert(source, destination, english)
    assert path.read_text() == "Oda I-PER\n"


def test_a_failure_leaves_the_output_as_it_was(english, write):
    output = write("kept", "out.jsonl")
    with pytest.raises(InputError, match="line 5"):
        convert(write("a O\n\nb O\n\nc\n"), output, english)
    assert output.read_text() == "kept"
    with pytest.raises(InputError, match="`to`"):
        convert(output, Path("out.xlsx"), english)


def test_the_command_in_a_pipe(run):
    arguments = ["convert", "-", "-", "--encoding", "bilou", "--tag-column", "2"]
    result = run(*arguments, stdin="Port B-LOC O\nElm I-LOC O\n")
    assert result.stdout == "Port\tB-LOC\nElm\tL-LOC\n\n"
    assert result.stderr.startswith("Documents: 1; tokens: 2; entities: 1 (LOC 1); scheme: IOB")


def test_standard_output_is_not_appended_to_the_input(english, write, monkeypatch):
    path = write("Oda I-PER\n", "a.conll")
    with path.open("a") as file, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", file)
        with pytest.raises(InputError, match="standard output: is being read"):
            convert(path, Path("-"), english)
    assert path.read_text() == "Oda I-PER\n"
