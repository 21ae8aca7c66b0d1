import pytest
import spacy

from spacy_perceptron_ner.corpus import read_gold


def test_from_seeds_to_a_pipeline(run, nlp, texts, seed_file, tmp_path):
    (tmp_path / "raw.txt").write_text("\n".join(texts))
    seed_file.write_text(seed_file.read_text() + "LOC is Atlantis\n")
    outputs = ["--output", "model", "--rules", "rules.txt", "--corpus", "corpus.spacy"]
    done = run("bootstrap", "seeds.txt", "raw.txt", "--lines", *outputs, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "seeds.txt, line 8: 'LOC is Atlantis' never matches" in done.stderr
    doc = spacy.load(tmp_path / "model")("shares of Zenith fell as Cy Kim smiled .")
    assert [(ent.text, ent.label_) for ent in doc.ents] == [("Zenith", "ORG"), ("Cy Kim", "PER")]
    assert "LOC is quito" in (tmp_path / "rules.txt").read_text("utf-8")
    assert sum(len(doc.ents) for doc in read_gold(tmp_path / "corpus.spacy", nlp)) == 162


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--rules=seeds.txt", "is being read"),
        ("--rules=model", "a name of their own"),
        ("--corpus=out.jsonl", "end it in .spacy"),
    ],
)
def test_bad_outputs_are_refused(run, seed_file, tmp_path, option, message):
    before = seed_file.read_text()
    done = run("bootstrap", "seeds.txt", "-", "-o", "model", option, stdin="Lima", cwd=tmp_path)
    assert done.returncode == 1
    assert message in done.stderr
    assert seed_file.read_text() == before
