import pytest

from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.bootstrap import label_text, read_seeds


def test_a_file_as_people_save_it(tmp_path):
    path = tmp_path / "seeds.txt"
    text = "\ufeff#Places\r\n\r\n LOC\tIs\tNew  York # big\r\nORG contains C#\r\nPER before , 45"
    path.write_bytes(text.encode())
    assert [(seed.rules[0].label, *seed.rules[0].feature) for seed in read_seeds(path)] == [
        ("LOC", "is", "new york"),
        ("ORG", "contains", "c#"),
        ("PER", "before", ", 0"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "has no seeds"),
        ("LOC is Lima\nOslo", "line 2: expected a label, a kind and a value"),
        ("LOC New York", "line 1: the kind 'New' is not one of is, contains"),
        ("LOC contains New York", "line 1: 'contains' takes 1 word"),
        ("LOC is Atlantis", "No seed matches"),
        ('{"pattern": "Lima"}', "line 1: a pattern needs a label"),
        ('{"label": "LOC", "pattern": 3}', "line 1: a pattern must be"),
        ('{"label": "LOC", "pattern": ["Lima"]}', "line 1: "),
        ('{"label": "LOC", "pattern": [{"COLOUR": "red"}]}', "line 1: .*COLOUR"),
        ('{"label": "LOC", "pattern": [{"TEXT": {"REGEX": "("}}]}', "line 1: "),
        ('{"label": "LOC", "pattern": [{"POS": "PROPN"}]}', "line 1: .*POS"),
    ],
)
def test_bad_seeds(nlp, seed_file, text, message):
    seed_file.write_text(text)
    with pytest.raises(InputError, match=message):
        label_text(nlp, [nlp("to Lima")], read_seeds(seed_file))


def test_idle_seeds_and_empty_labels_are_reported(nlp, seed_file):
    seed_file.write_text(
        '{"label": "LOC", "pattern": "Lima"}\n{"label": "LOC", "pattern": "Atlantis"}\n'
        '{"label": "SHIP", "pattern": [{"LOWER": "argo"}]}'
    )
    assert label_text(nlp, [nlp("to Lima")], read_seeds(seed_file)).warnings == [
        "The label SHIP has no examples, so the recogniser will not know it",
        f"{seed_file}, line 2: 'LOC is Atlantis' never matches",
        f"{seed_file}, line 3: the pattern never matches",
    ]


def test_no_text(nlp, seed_file):
    with pytest.raises(InputError, match="no text"):
        label_text(nlp, [nlp("")], read_seeds(seed_file))
