import re

import pytest
import spacy

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.distill import distill, student_of
from spacy_perceptron_ner.workflows.distill import teacher as teacher_module
from spacy_perceptron_ner.workflows.distill.refine import Refiner
from spacy_perceptron_ner.workflows.distill.teacher import Teacher, load_teacher, read_shards


def found(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


def test_the_command_makes_a_pipeline_that_agrees_with_its_teacher(run, rules, lines, tmp_path):
    extend_tokenizer(rules, abbreviations=["qty."]).to_disk(tmp_path / "rules")
    (tmp_path / "texts.txt").write_text("\n".join(lines), "utf-8")
    # The gold knows a person whom the rules do not, and has no numbers.
    rows = "We O\nsent O\n7 O\nletters O\nto O\nZed B-PER\nQuill I-PER\n. O\n\n"
    (tmp_path / "gold.conll").write_text(rows * 5, "utf-8")
    result = run(
        *("distill", "rules", "texts.txt", "--lines", "--output", "fast"),
        *("--gold", "gold.conll", "--label", "PER=PERSON"),
        cwd=tmp_path,
    )
    assert result.returncode == 0, result.stderr
    assert re.search(r"GPE: precision: 100.00%; recall: 100.00%", result.stdout)
    assert re.search(r"[\d.]+ times the teacher's", result.stdout)
    assert list((tmp_path / "fast.labels").glob("*.spacy"))
    student = spacy.load(tmp_path / "fast")
    text = "We sent 950 letters to Zed Quill."
    assert found(student(text)) == [("950", "CARDINAL"), ("Zed Quill", "PERSON")]
    assert student("qty. 3")[0].text == "qty."


def test_an_interrupted_run_labels_only_what_is_left(rules, lines, tmp_path, monkeypatch):
    monkeypatch.setattr(teacher_module, "_SHARD_CHARACTERS", 2_000)
    rules.to_disk(tmp_path / "rules")
    first = next(Teacher(load_teacher(tmp_path / "rules"), tmp_path / "labels").label(lines))
    written = first.stat().st_mtime_ns
    shards = list(Teacher(load_teacher(tmp_path / "rules"), tmp_path / "labels").label(lines))
    assert len(shards) > 2
    assert (shards[0], first.stat().st_mtime_ns) == (first, written)
    assert [doc.text for doc in read_shards(shards, rules.vocab)] == lines


def test_labels_are_not_reused_for_another_teacher_or_text(rules, tmp_path):
    shards = {*Teacher(rules, tmp_path).label(["Zed"]), *Teacher(rules, tmp_path).label(["Zod"])}
    rules.get_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "Zed"}])
    [changed] = Teacher(rules, tmp_path).label(["Zed"])
    assert len({*shards, changed}) == 3
    assert [found(doc) for doc in read_shards([changed], rules.vocab)] == [[("Zed", "PERSON")]]


def test_a_teacher_that_merges_tokens_teaches_on_the_original_ones(rules, tmp_path):
    rules.add_pipe("merge_entities")
    [doc] = read_shards(Teacher(rules, tmp_path).label(["Oda Venn left"]), rules.vocab)
    assert [token.ent_iob_ for token in doc] == ["B", "I", "O"]


def test_one_long_text_is_enough(rules, lines, tmp_path):
    text = "".join(f"{line} Note {turn}.\n" for turn in range(12) for line in lines)
    report = distill(student_of(rules), Teacher(rules, tmp_path), [text], epochs=2)
    assert report.agreement.scores().f1 > 95


def test_input_that_cannot_teach_is_refused(rules, lines, marked, tmp_path):
    def attempt(texts, gold=()):
        distill(student_of(rules), Teacher(rules, tmp_path), texts, gold)

    with pytest.raises(InputError, match="Too little text"):
        attempt(lines[:1])
    with pytest.raises(InputError, match="finds no entities"):
        attempt([f"plain {'x' * length}" for length in range(60)])
    with pytest.raises(InputError, match="`label` PER="):
        attempt(lines, [marked("[PER Zed] left")])


def test_an_unknown_component_cannot_be_excluded(rules, tmp_path):
    rules.to_disk(tmp_path)
    with pytest.raises(InputError, match="'parser' is not one of entity_ruler"):
        load_teacher(tmp_path, ["parser"])


@pytest.mark.parametrize(
    ("taught", "gold", "refined"),
    [
        pytest.param("[FAC Tarn] in [DATE May]", "[LOC Tarn] in May", None, id="teacher refines"),
        pytest.param("[PERSON Tarn] x", "[LOC Tarn] x", "[GPE Tarn] x", id="commonest meaning"),
        pytest.param("Ash River", "[LOC Ash River]", "[LOC Ash River]", id="same last word"),
        pytest.param("[PERSON Hi Oda]", "Hi [PER Oda]", "Hi [PERSON Oda]", id="gold's bounds"),
        pytest.param("[PERSON Hi] all", "Hi all", "Hi all", id="gold rules out"),
        pytest.param("Oda [DATE May]", "[PER Oda May]", "[PERSON Oda May]", id="gold wins"),
        pytest.param("[PERSON Oda] x", "?Oda x", None, id="gold does not know"),
        pytest.param("[NORP Danish] x", "[MISC Danish] x", None, id="ignored label"),
    ],
)
def test_gold_rules_on_its_own_labels(marked, taught, gold, refined):
    refiner = Refiner([marked("[GPE Velm] [GPE Ode] [LOC Sull River]")])
    meanings = {"PER": ["PERSON"], "LOC": ["LOC", "GPE", "FAC"], "MISC": []}
    result = refiner.refine(marked(taught), marked(gold), meanings)
    assert found(result) == found(marked(refined or taught))
