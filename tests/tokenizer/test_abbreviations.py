import spacy

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.workflows.abbreviations import learn_abbreviations

CORPUS = [
    "Order qty. 5 of the bolts. The qty. of nuts is low. Check the qty. Then ship.",
    "The max. load is in the manual. See the manual. It has max. speed, cu.in. and cu.in., too.",
    "Cllr. Venn met Cllr. Oda. Cllr. Venn left. Cllr. Tarn stayed.",
    "We like bolts. bolts are cheap, and bolts. bolts are strong.",
    "i went home. then i slept. you went home. then you ate.",
    "It rained in Elm. The road shut. It froze in Elm. The road shut. Mind the road.",
]


def test_abbreviations_are_told_from_words_that_end_sentences():
    assert learn_abbreviations(CORPUS) == ["Cllr.", "qty.", "cu.in."]


def test_one_sighting_counts_only_on_request():
    assert learn_abbreviations(["Add a tblsp. of oil."]) == []
    assert learn_abbreviations(["Add a tblsp. of oil."], min_count=1) == ["tblsp."]


def test_what_is_ambiguous_in_english_is_learned_for_other_languages():
    assert "max." in learn_abbreviations(CORPUS, lang="da")


def test_the_command_prints_what_the_tokenizer_takes(run, split, tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("\n".join(CORPUS), encoding="utf-8")
    result = run("abbreviations", corpus)
    assert result.stdout == "Cllr.\nqty.\ncu.in.\n"
    nlp = extend_tokenizer(spacy.blank("en"), abbreviations=result.stdout.split())
    assert split(nlp, "Use qty. 5") == "Use|qty.|5"


def test_the_command_names_a_missing_file(run, tmp_path):
    result = run("abbreviations", tmp_path / "absent.txt")
    assert result.returncode == 1
    assert "absent.txt" in result.stderr
    assert "Traceback" not in result.stderr
