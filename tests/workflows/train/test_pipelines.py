import pytest

from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.pipelines import new_pipeline


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": "zz"}, "^`lang` zz: "),
        ({"config": "acurate"}, "^`config`: 'acurate' is not default, accurate or a file"),
        ({"config": "part.cfg"}, r"^part\.cfg: has no \[nlp\]"),
    ],
)
def test_the_option_at_fault_is_named(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "part.cfg").write_text("[components]\n[components.perceptron_ner]\n")
    with pytest.raises(InputError, match=message):
        new_pipeline(**options)
