import pickle
import re
import subprocess
import sys

import pytest
import spacy
from spacy.util import compile_infix_regex, compile_prefix_regex

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.errors import InputError

REGISTERED = {"@tokenizers": "spacy_perceptron_ner.Tokenizer.v1"}
TEXT = "Use qty. 5 of 31-47 gizmos. He said No. Then"
TOKENS = "Use|qty.|5|of|31-47|giz|mos|.|He|said|No|.|Then"


def python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


@pytest.fixture(scope="module")
def customised():
    nlp = extend_tokenizer(spacy.blank("en"), join_ranges=True)
    nlp.add_pipe("rule_senter")
    assert nlp(TEXT)[1].text == "qty"
    nlp.tokenizer.add_abbreviations(["qty."])
    nlp.tokenizer.add_special_case("gizmos", [{"ORTH": "giz"}, {"ORTH": "mos"}])
    return nlp


def test_changes_take_effect_at_once(customised, split):
    assert split(customised, TEXT) == TOKENS
    assert split(customised, "Qty. Two") == "Qty.|Two"


def test_a_saved_pipeline_loads_in_a_new_process(customised, tmp_path):
    customised.to_disk(tmp_path)
    code = f"import spacy; print(*spacy.load({str(tmp_path)!r})({TEXT!r}), sep='|')"
    assert python(code) == TOKENS


def test_pickling_and_processes(customised, split):
    assert split(pickle.loads(pickle.dumps(customised)), TEXT) == TOKENS
    docs = customised.pipe([TEXT] * 2, n_process=2, batch_size=1)
    assert ["|".join(token.text for token in doc) for doc in docs] == [TOKENS] * 2


def test_the_config_describes_the_tokenizer(split):
    nlp = extend_tokenizer(spacy.blank("en"), join_ranges=True)
    extend_tokenizer(nlp, abbreviations=["qty."])
    rebuilt = spacy.util.load_model_from_config(nlp.config)
    assert split(rebuilt, "qty. 31-47") == split(nlp, "qty. 31-47") == "qty.|31-47"


def test_a_stock_pipeline_can_be_loaded_with_the_extension(stock, split, tmp_path):
    stock.to_disk(tmp_path)
    nlp = spacy.load(tmp_path, config={"nlp.tokenizer": REGISTERED | {"abbreviations": ["qty."]}})
    assert split(nlp, "qty. (8) 3M") == "qty.|(|8|)|3M"


def test_special_cases_beat_our_rules(split):
    nlp = extend_tokenizer(spacy.blank("en"))
    for tokens in (["No."], ["3", "M"], ["5G-ready"], ["Port Elm"]):
        nlp.tokenizer.add_special_case("".join(tokens), [{"ORTH": token} for token in tokens])
    text = "No. The (3M), 5G-ready, (Port Elm) Port Elms"
    assert split(nlp, text) == "No.|The|(|3|M|)|,|5G-ready|,|(|Port Elm|)|Port|Elms"


def test_rules_that_look_inside_words_are_obeyed(split):
    nlp = spacy.blank("en")
    nlp.tokenizer.prefix_search = compile_prefix_regex(["un"]).search
    assert split(extend_tokenizer(nlp), "undo camelCase") == "un|do|camelCase"
    nlp.tokenizer.prefix_search = None
    nlp.tokenizer.infix_finditer = compile_infix_regex(["(?<=[a-z])(?=[A-Z])"]).finditer
    assert split(nlp, "undo camelCase") == "undo|camel|Case"


def test_rules_that_name_digits_or_addresses_are_obeyed(split):
    nlp = extend_tokenizer(spacy.blank("en"))
    nlp.tokenizer.url_match = re.compile(r"[a-f]+~[a-f]+$").match
    assert split(nlp, "(uvo~uvo) (bad~fad)") == "(|uvo|~|uvo|)|(|bad~fad|)"
    nlp.tokenizer.url_match = None
    nlp.tokenizer.infix_finditer = compile_infix_regex([r"(?<=[0-4]{2})=(?=\d)"]).finditer
    assert split(nlp, "99=67 42=67") == "99=67|42|=|67"


def test_explain_names_the_rules(extended):
    assert extended.tokenizer.explain("(2021-02-14) said No.") == [
        ("PREFIX", "("),
        ("DATE", "2021-02-14"),
        ("SUFFIX", ")"),
        ("TOKEN", "said"),
        ("SENTENCE_END", "No"),
        ("SENTENCE_END", "."),
    ]


@pytest.mark.parametrize("word", ["qty", "", "et al.", "."])
def test_a_malformed_abbreviation_is_refused_and_changes_nothing(stock, word):
    tokenizer = stock.tokenizer
    with pytest.raises(InputError, match="must be letters that end in a period"):
        extend_tokenizer(stock, abbreviations=[word])
    assert stock.tokenizer is tokenizer


def test_importing_the_package_does_not_import_spacy():
    assert python("import sys, spacy_perceptron_ner; print('spacy' in sys.modules)") == "False"
