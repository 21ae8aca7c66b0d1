import json
import re
import statistics

import numpy as np
import pytest

from spacy_perceptron_ner.corpus import read_gold
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.workflows.ablate import Variant, ablate, variants_of
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.pipelines import new_pipeline


def names(variants):
    return {variant.name for variant in variants}


def test_only_changes_that_can_matter_are_tried(write, tmp_path):
    nlp = new_pipeline(lexicon=False, features={"ngrams": False}, encoding="io")
    plain = list(read_gold(write("plain.conll", "Oda B-PER\nran O\n\n" * 5), nlp))
    found = names(variants_of(nlp, plain, plain))
    assert found >= {
        "baseline",
        "without word",
        "IOB encoding",
        "crf learner",
        "1/4 of the documents (1)",
    }
    assert not re.search("ngrams|lexicon|gazetteer|pos|IO encoding|1/8", " ".join(found))

    lexicon = Lexicon.build(["Oda"], ["kind"], np.ones((1, 1), np.uint16), ["kind[0]"])
    (tmp_path / "tiny.lexicon").write_bytes(lexicon.data)
    nlp = new_pipeline(lexicon=str(tmp_path / "tiny.lexicon"), gazetteers=["names.txt"])
    tagged = list(read_gold(write("pos.conll", "Oda NNP B-PER\nran VBD O\n"), nlp))
    found = names(variants_of(nlp, tagged, tagged, ["features"]))
    assert found >= {"without lexicon", "without gazetteer", "without the second pass", "with pos"}
    assert not re.search("chunks|encoding", " ".join(found))
    assert "with pos" not in names(variants_of(nlp, tagged, plain))


def test_each_run_is_the_model_that_training_gives(trained, assets):
    nlp = new_pipeline(features={"ngrams": False})
    train, test = (list(read_gold(assets / name, nlp)) for name in ("train.conll", "test.conll"))
    variants = [each for each in variants_of(nlp, train, test) if each.name == "without window"]
    (row,) = ablate(nlp, variants, train, [], test, seeds=2, epochs=3)
    twins = [trained(features={"ngrams": False, "window": False}, seed=seed) for seed in (0, 1)]
    scores = [TestSet(twin, test).tally().scores().f1 for twin in twins]
    assert row.f1["test"] == (statistics.mean(scores), statistics.stdev(scores), scores)
    assert len({twin.get_pipe("perceptron_ner").to_bytes() for twin in twins}) == 2
    assert "window" in nlp.get_pipe("perceptron_ner").settings.groups


def test_the_smallest_sample_has_an_entity(write):
    nlp = new_pipeline()
    docs = list(read_gold(write("rare.conll", "It O\nran O\n\n" * 30 + "Oda B-PER\n"), nlp))
    (row,) = ablate(nlp, [Variant("one", {}, 1)], docs, docs[-1:], seeds=2, epochs=2)
    assert row.f1["dev"].mean == 100


def test_the_table(run, assets):
    dev = assets / "dev.conll"
    options = "--study", "encodings", "--seeds", 2, "--epochs", 1
    result = run("ablate", dev, "--dev", dev, "--test", assets / "test.conll", *options)
    heading, _, *rows = (re.split(r" *\| *", line)[1:-1] for line in result.stdout.splitlines())
    assert heading == ["Model", "Dev F1", "Change", "Test F1", "Change"]
    assert [row[0] for row in rows] == ["baseline", "IO encoding", "IOB encoding"]
    means = [float(row[3].split(" ± ")[0]) for row in rows]
    assert float(rows[1][4]) == pytest.approx(means[1] - means[0], abs=0.011)


def test_the_learning_curve_as_json(invoke, assets):
    files = assets / "train.conll", "--dev", assets / "dev.conll"
    result = invoke("ablate", *files, "--study", "curve", "--seeds", 1, "--epochs", 2, "--json")
    rows = json.loads(result.stdout)
    assert [row["documents"] for row in rows] == [None, 37, 18, 9, 4, 2]
    assert rows[0]["dev"]["mean"] > rows[-1]["dev"]["mean"] + 10
    assert rows[0]["dev"]["deviation"] is None


def test_an_unknown_study_is_refused(invoke):
    with pytest.raises(InputError, match="--study"):
        invoke("ablate", "train.conll", "--dev", "dev.conll", "--study", "feature")
