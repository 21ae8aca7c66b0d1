from spacy_perceptron_ner.workflows.annotation.audit import audit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline


def told(flag):
    return flag["text"], flag["label"], flag["suggested"], flag["kind"]


def test_each_kind_of_mistake_is_found_at_its_line(lines_of, tmp_path):
    rows = "On O,day O,{} O,Oda B-PER,Venn I-PER,left O,Tarn B-LOC,again O,,".replace(",", "\n")
    sentences = [rows.format(day) for day in range(40)]
    sentences[3] = sentences[3].replace("B-LOC", "O")
    sentences[14] = sentences[14].replace("B-LOC", "B-PER")
    sentences[25] = sentences[25].replace("I-PER", "O")
    sentences[36] = sentences[36].replace("day O", "day B-LOC")
    (path := tmp_path / "gold.conll").write_text("".join(sentences))
    flags, lines = lines_of("audit", path, "--folds", 3), path.read_text().splitlines()
    assert {flag["line"]: told(flag) for flag in flags} == {
        3 * 9 + 7: ("Tarn", None, "LOC", "missed"),
        14 * 9 + 7: ("Tarn", "PER", "LOC", "wrong label"),
        25 * 9 + 4: ("Oda", "PER", "PER", "wrong boundary"),
        36 * 9 + 2: ("day", "LOC", None, "spurious"),
    }
    assert flags == sorted(flags, key=lambda flag: -flag["score"])
    for flag in flags:
        assert flag["file"] == str(path) and lines[flag["line"] - 1].startswith(flag["text"])
    (short,) = [flag for flag in flags if flag["text"] == "Oda"]
    assert [span["text"] for span in short["suggested_spans"]] == ["Oda Venn"]


def test_a_name_with_two_labels_is_shown_even_if_the_model_agrees(marked):
    docs = [marked(f"{n} Mr [PER Q{n}] spoke in [LOC Z{n}] today") for n in range(30)]
    docs += [marked("Mr [PER Tarn] spoke"), marked("They spoke in [LOC Tarn] today")]
    flags = [flag.to_json() for flag in audit(new_pipeline("xx"), docs, folds=2)]
    assert {told(flag) for flag in flags if flag["text"] == "Tarn"} == {
        ("Tarn", "PER", "LOC", "inconsistent"),
        ("Tarn", "LOC", "PER", "inconsistent"),
    }


def test_unknown_tokens_are_not_mistakes(marked):
    docs = [marked(f"{n} [PER Oda] left") for n in range(20)] + [marked("Then ?Oda left")]
    assert audit(new_pipeline("xx"), docs, folds=2) == []


def test_the_report_shows_text_as_text(lines_of, save, tmp_path):
    span = {"start": 0, "end": 3, "label": "<i>"}
    records = [{"text": f"Oda left <script> {n}", "spans": [span] * (n != 4)} for n in range(20)]
    files = save("a.jsonl", records[:2]), save("b.jsonl", records[2:])
    (flag,) = lines_of("audit", *files, "--folds", 2, "--report", tmp_path / "audit.html")
    assert (flag["file"], flag["line"], flag["elsewhere"]) == (str(files[1]), 3, {"<i>": 19})
    page = (tmp_path / "audit.html").read_text("utf-8")
    assert "<mark>Oda<bdi>&lt;i&gt;</bdi></mark> left &lt;script&gt; 4" in page
    assert not any(tag in page for tag in ("<script", "<i>"))


def test_the_output_cannot_replace_the_corpus(command, save, records):
    path = save("gold.jsonl", records)
    assert "is being read" in command("audit", path, "-o", path)[2]
