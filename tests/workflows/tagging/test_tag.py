import gzip
import json
import socket
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_perceptron_ner import finder
from spacy_perceptron_ner.workflows.tagging import annotator
from spacy_perceptron_ner.workflows.tagging.markup import html_figure, json_line, json_line_with

DEV = Path(__file__).parents[3] / "assets" / "dev.conll"
ODD_LABEL = "<img src=x onerror=alert(1)>&amp;{0}"


def entities(doc):
    return [
        {"start": ent.start_char, "end": ent.end_char, "label": ent.label_, "text": ent.text}
        for ent in doc.ents
    ]


def all_entities(result):
    return [entity for record in result.records for entity in record["ents"]]


@pytest.fixture
def lines(write, texts):
    return write("lines.txt", "\n".join(texts))


@pytest.fixture(scope="module")
def ruler(tmp_path_factory):
    nlp, path = spacy.blank("en"), tmp_path_factory.mktemp("ruler")
    names = {"Oda": "PER", "Port Elm": "LOC", "Friday": "DATE", "R&D": ODD_LABEL}
    nlp.add_pipe("value_normalizer", config={"day_first": True})
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"pattern": name, "label": label} for name, label in names.items()]
    )
    nlp.to_disk(path)
    return path


def test_standard_input_gives_what_the_pipeline_finds(run, nlp, model, texts):
    text = f"Zoë 😀 wrote:\n{texts[0]}"
    result = run("tag", "--model", model, stdin=text)
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout) == {"text": text, "ents": entities(nlp(text))}
    assert nlp(text).ents


def test_a_closed_pipe_is_quiet(model, write, tmp_path, texts):
    path = tmp_path / write("long.txt", "\n".join(texts * 40))
    command = [sys.executable, "-m", "spacy_perceptron_ner", "tag", "-m", model, "--lines", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["text"] == texts[0]
        process.stdout.close()
        assert process.stderr.read() == b""


def test_each_line_is_a_document(tag, nlp, lines, texts):
    expected = [{"text": text, "ents": entities(nlp(text))} for text in texts]
    assert tag(lines, "--lines").records == expected


@pytest.mark.parametrize("arguments", [["--confidence", "--values", "--to", "jsonl"], []])
def test_memory_zones_change_nothing_and_forget_words(tag, monkeypatch, arguments):
    expected, vocabularies, load = tag(DEV, *arguments), [], annotator.load_pipeline

    def load_and_watch(model):
        nlp = load(model)
        vocabularies.append(nlp.vocab)
        return nlp

    monkeypatch.setattr(annotator, "load_pipeline", load_and_watch)
    monkeypatch.setattr(annotator, "WORDS_KEPT", 0)
    monkeypatch.setattr(annotator, "_BATCH_SIZE", 200)
    assert tag(DEV, *arguments) == expected
    Path("new.txt").write_text("Qwzzyx")
    for model in ("blank:xx", "english"):
        tag("new.txt", model=model)
        assert "Qwzzyx" not in vocabularies[-1].strings


@pytest.mark.parametrize("arguments", ["", "--confidence", "--values", "--to html"])
def test_the_finder_and_its_threads_write_what_docs_give(tag, write, texts, monkeypatch, arguments):
    odd = ['Zoë "Oda" Ilo\u2028Lima\\', "It was 5-6pm on 3/4/2021, or $5/$6 in 1990-95.", ""]
    records = [{"id": n, "text": text} for n, text in enumerate([*odd, *texts] * 3)]
    records += [{"text": texts[0]}, {"ents": 1, "text": texts[0]}]
    path = write("in.jsonl", "\n".join(map(json.dumps, records)))
    monkeypatch.setattr(finder, "_BATCH_CHARACTERS", 200)
    monkeypatch.setattr(annotator, "threads_up_to", lambda most: most)
    fast = tag(path, *arguments.split(), model="english")
    monkeypatch.setattr(finder.EntityFinder, "makes_docs", True)
    assert fast == tag(path, *arguments.split(), model="english")
    assert fast.status == 0 and "PERSON" in fast.out


@given(st.text(min_size=1), st.text(), st.none() | st.floats(0, 1), st.booleans())
def test_the_quick_writer_gives_the_encoders_line(text, label, confidence, has_id):
    record = {"text": text} | ({"id": 1} if has_id else {})
    fields = {"start": 0, "end": len(text), "label": label, "text": text}
    fields |= {} if confidence is None else {"confidence": confidence}
    found = [finder.FoundEntity(0, len(text), label, confidence)] * 2
    assert json_line_with(record, found) == json_line(record | {"ents": [fields] * 2})


@pytest.mark.parametrize("model", ["english", "blank:xx"])
def test_a_pipe_that_pauses_gets_each_answer_at_once(tag, monkeypatch, model):
    (source, asking), (answers, sink) = socket.socketpair(), socket.socketpair()
    answers.settimeout(60)

    def converse():
        with asking, answers.makefile("rb") as lines:
            for number in range(3):
                asking.sendall(b'{"text": "Oda %d"}\n' % number)
                yield json.loads(lines.readline())["text"]

    with source, answers, sink, ThreadPoolExecutor(1) as user, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", source.makefile("r"))
        patch.setattr(sys, "stdout", sink.makefile("w"))
        heard = user.submit(list, converse())
        assert tag(model=model).status == 0
        assert heard.result() == ["Oda 0", "Oda 1", "Oda 2"]


def test_records_keep_their_other_fields(tag, write, ruler):
    record = {"id": 2**70, "text": "Oda\u2028left", "meta": {"odd": "\ud800"}, "ents": "old"}
    path = write("in.jsonl.gz", gzip.compress(json.dumps(record).encode()))
    oda = {"start": 0, "end": 3, "label": "PER", "text": "Oda"}
    assert tag(path, model=ruler).records == [record | {"ents": [oda]}]


NUMBERS = '"a": 1e400, "b": [0.12345678901234567890123, -0, 1.10], "a": "\\u00e9"'


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "x", %s}',
        '{"ents": 1E2, "text": "x", %s }',
        '[\r\n {\r\n  "text": "x",\r\n  %s\r\n }\r\n]',
        '[["x", {%s}]]',
        '{"data": {"body": "x"}, %s}',
    ],
)
def test_other_fields_come_out_as_they_were_written(tag, write, content):
    result = tag(write("in.json", content % NUMBERS), model="blank:xx")
    assert NUMBERS.replace(" ", "") in result.out.replace(" ", "")
    (record,) = result.records
    assert (record["text"], record["ents"], result.out.count('"ents"')) == ("x", [], 1)


def test_cells_of_a_table_stay_strings(tag, write, ruler):
    path = write("in.csv", "id,text,note\n1.10,Nobody came,\n")
    expected = {"id": "1.10", "text": "Nobody came", "note": "", "ents": []}
    assert tag(path, model=ruler).records == [expected]


def test_headings_of_a_table_keep_their_case(tag, write, ruler):
    path = write("in.csv", "userID,Text\n7,Nobody came\n")
    assert tag(path, model=ruler).records == [{"userID": "7", "text": "Nobody came", "ents": []}]


def test_a_docbin_is_tagged_afresh(tag, write, ruler):
    docs = DocBin(docs=[spacy.blank("en")("See Port Elm")])
    result = tag(write("in.spacy", docs.to_bytes()), model=ruler)
    assert [entity["text"] for entity in all_entities(result)] == ["Port Elm"]


def test_column_files_get_a_column_and_stay_apart(tag, write, ruler):
    first, second = write("a.conll", "Port B-LOC\nElm L-LOC"), write("b.conll", "Oda O\n")
    expected = "Port B-LOC B-LOC\nElm L-LOC L-LOC\n\nOda O B-PER\n"
    assert tag(first, second, model=ruler).out == expected
    (record,) = tag(first, "--to", "jsonl", model=ruler).records
    assert record["text"] == record["ents"][0]["text"] == "Port Elm"


def test_confidence_is_that_of_the_component(tag, model, lines, texts, tmp_path):
    nlp = spacy.load(model, config={"components.perceptron_ner.confidence": True})
    expected = [ent._.confidence for doc in nlp.pipe(texts) for ent in doc.ents]
    asked = tag(lines, "--lines", "--confidence")
    assert [entity["confidence"] for entity in all_entities(asked)] == expected
    nlp.to_disk(tmp_path / "confident")
    assert tag(lines, "--lines", model="confident") == asked
    threshold = statistics.mean(expected)
    sure = all_entities(tag(lines, "--lines", "--min-confidence", threshold))
    assert 0 < len(sure) < len(expected)
    assert all(entity["confidence"] >= threshold for entity in sure)


def test_a_model_that_writes_a_span_group_is_printed_too(tag, model, lines, tmp_path):
    nlp = spacy.load(model, config={"components.perceptron_ner.spans_key": "names"})
    nlp.to_disk(tmp_path / "beside")
    assert tag(lines, model="beside") == tag(lines)


def test_values_come_on_request(tag, write, ruler):
    path = write("in.txt", "Oda pays $6 next Friday, not 03/04/2021.")
    assert "values" not in tag(path, model=ruler).records[0]
    (record,) = tag(path, "--reference-date", "2021-02-14", model=ruler).records
    assert [entity["value"] for entity in record["ents"]] == [None, {"value": "2021-02-19"}]
    assert [(span["text"], span["value"]["value"]) for span in record["values"]] == [
        ("$6", "6"),
        ("next Friday", "2021-02-19"),
        ("03/04/2021", "2021-04-03"),
    ]
    (record,) = tag(path, "--month-first", model=ruler).records
    assert [span["value"]["value"] for span in record["values"]] == ["6", None, "2021-03-04"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_text_and_labels_stay_text_in_html(tag, write, ruler):
    hostile = "</div><script>alert('{x}')</script> &lt; é"
    assert tag(write("in.txt", f"{hostile} R&D"), "-o", "out.html", model=ruler).status == 0
    page = Page(Path("out.html").read_text("utf-8"))
    assert "mark" in page.tags and not page.tags & {"script", "img"}
    assert hostile in page.text and ODD_LABEL in page.text


def test_html_nests_entities():
    spans = [(0, 16, "ORG"), (0, 4, "KIND"), (8, 16, "LOC"), (13, 16, "TREE"), (17, 20, "PER")]
    ents = [{"start": start, "end": end, "label": label} for start, end, label in spans]
    html = html_figure({"text": "Bank of Port <E> Oda", "ents": ents})
    assert " ".join(Page(html).text.split()) == "Bank KIND of Port <E> TREE LOC ORG Oda PER"
    assert (html.count("<div"), html.count("</div>"), html.count("</mark>")) == (1, 1, 5)


def test_an_output_file_holds_what_would_be_printed(tag, lines):
    assert tag(lines, "-o", "new/out.jsonl.gz") == (0, "", [])
    assert gzip.decompress(Path("new/out.jsonl.gz").read_bytes()).decode() == tag(lines).out


def test_a_private_output_stays_private(tag, write):
    output = write("out.json", "")
    output.chmod(0o600)
    tag(write("a.conll", "Oda B-PER\n"), "--output", output)
    assert json.loads(output.read_text())["text"] == "Oda"
    assert output.stat().st_mode & 0o777 == 0o600


def test_by_default_a_name_ends_at_a_blank_line(run):
    tagged = run("tag", stdin="Report by Ann Lee\n\nTom Baker said no.")
    assert [ent["text"] for ent in json.loads(tagged.stdout)["ents"]] == ["Ann Lee", "Tom Baker"]
