import pickle
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import Doc
from spacy.training import Example

from spacy_perceptron_ner.errors import InputError

CONFIG = Path(__file__).parents[3] / "configs" / "tnt.cfg"
SENTENCES = [
    [pair.rsplit("/", 1) for pair in line.split()]
    for line in (
        "The/DT can/NN rusted/VBD ./.",
        "Ships/NNS can/MD dock/VB ./.",
        "The/DT dock/NN flooded/VBD ./.",
        "Oda/NNP painted/VBD the/DT hull/NN ./.",
        "Crews/NNS can/MD paint/VB the/DT can/NN ./.",
        "Venn/NNP waited/VBD ./.",
    )
]


def example(nlp, pairs, **annotation):
    words, tags = map(list, zip(*pairs, strict=True))
    return Example.from_dict(Doc(nlp.vocab, words), {"words": words, "tags": tags, **annotation})


def trained(sentences=SENTENCES, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("tnt_tagger", config=config)
    nlp.initialize(lambda: [example(nlp, pairs) for pairs in sentences])
    return nlp


def tags(doc):
    return " ".join(token.tag_ for token in doc)


@pytest.fixture(scope="module")
def nlp():
    return trained()


@pytest.fixture
def conllu(tmp_path):
    lines = (
        "".join(f"{i}\t{w}\t_\tX\t{t}\t_\t0\tdep\t_\t_\n" for i, (w, t) in enumerate(pairs, 1))
        for pairs in SENTENCES
    )
    (tmp_path / "tags.conllu").write_text("\n".join(lines) + "\n")
    return tmp_path / "tags.conllu"


def test_context_settles_known_words_and_spelling_unknown_ones(nlp):
    assert tags(nlp("Crews can dock the can.")) == "NNS MD VB DT NN ."
    assert tags(nlp("Zorn blurted. The can melted.")) == "NNP VBD . DT NN VBD ."


def test_a_batch_is_tagged_like_its_docs(nlp):
    texts = ["", "can", " \n", "The\n\ncan rusted", "", "can dock"]
    assert list(map(tags, nlp.pipe(texts))) == [tags(nlp(text)) for text in texts]
    assert tags(nlp(texts[3])) == "DT _SP NN VBD"


@pytest.mark.parametrize(("overwrite", "first"), [(False, "XX"), (True, "DT")])
def test_preset_tags_stay_unless_overwritten(overwrite, first):
    nlp = trained(overwrite=overwrite)
    assert tags(nlp(Doc(nlp.vocab, ["The", "can"], tags=["XX", ""]))) == f"{first} NN"


def test_confidence_is_lower_where_evidence_is_thin():
    nlp = trained(confidence=True)
    known, unknown = (nlp(f"The {word} rusted.")[1]._.tag_confidence for word in ("can", "Blurted"))
    assert 0 < unknown < known <= 1


def test_alternatives_are_ranked_and_share_the_probability():
    doc = trained(confidence=True, alternatives=True)("The Blurted\ncan dock.")
    for token in doc:
        names, probabilities = zip(*token._.tag_alternatives, strict=True)
        assert len(set(names)) == len(names) and sum(probabilities) == pytest.approx(1)
        assert list(probabilities) == sorted(probabilities, reverse=True)
        assert probabilities[names.index(token.tag_)] == pytest.approx(token._.tag_confidence)
    assert len(doc[1]._.tag_alternatives) > 1 and doc[2]._.tag_alternatives == [("_SP", 1)]


def pairs_of(*lines):
    return [[pair.split("/") for pair in line.split()] for line in lines]


def test_the_capital_of_the_word_before_is_part_of_its_state():
    nlp = trained(pairs_of("Up/A x/B", "In/A x/B", "on/A x/C", "at/A x/C"))
    assert [tags(nlp(text)) for text in ("Off x", "off x")] == ["A B", "A C"]


def test_a_frequent_word_has_neighbours_of_its_own():
    nlp = trained(pairs_of("on/A x/B", "at/A x/C") * 20)
    assert [tags(nlp(text)) for text in ("on x", "at x")] == ["A B", "A C"]


def test_an_unknown_word_is_like_itself_in_another_case():
    nlp = trained(pairs_of("Ab/A", "ab/A", "Cd/B", "cd/B", "ef/A", "gh/B"))
    assert [tags(nlp(text)) for text in ("Ef", "Gh")] == ["A", "B"]


def test_too_many_states_lose_their_flags():
    nlp = trained([[(f"w{i}", f"T{i}"), (f"W{i}", f"T{i}")] for i in range(130)] * 2)
    assert tags(nlp("w7 W7")) == "T7 T7"


def test_updates_count_each_example_once_and_go_on_after_loading(nlp, tmp_path):
    again = trained()
    assert again.update([example(again, pairs) for pairs in SENTENCES]) == {"tnt_tagger": 0}
    assert again.get_pipe("tnt_tagger").to_bytes() == nlp.get_pipe("tnt_tagger").to_bytes()
    again.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    loaded.update([example(loaded, [("Ahoy", "UH"), ("matey", "")])])
    assert tags(loaded("Ahoy. The can rusted.")) == "UH . DT NN VBD ."
    assert not loaded.get_pipe("tnt_tagger").tnt.knows("matey")


def test_pickling(nlp):
    tagger = pickle.loads(pickle.dumps(nlp.get_pipe("tnt_tagger")))
    assert tags(tagger(nlp.make_doc("Ships can dock."))) == "NNS MD VB ."


def test_refusals(nlp):
    blank = spacy.blank("en")
    tagger = blank.add_pipe("tnt_tagger")
    with pytest.raises(ValueError, match="not trained"):
        blank("Ships")
    with pytest.raises(InputError, match="the limit is 255"):
        blank.initialize(lambda: [example(blank, [("a", f"T{i}") for i in range(256)])])
    with pytest.raises(InputError, match="truncated"):
        tagger.from_bytes(nlp.get_pipe("tnt_tagger").to_bytes()[:-1])


def test_it_feeds_the_recogniser():
    nlp = spacy.blank("en")
    nlp.add_pipe("tnt_tagger")
    nlp.add_pipe("perceptron_ner", config={"features": {"pos": True}, "lexicon": False})
    examples = [
        example(nlp, pairs, entities=["U-PER" if tag == "NNP" else "O" for _, tag in pairs])
        for pairs in SENTENCES
    ]
    nlp.initialize(lambda: examples)
    for _ in range(20):
        nlp.update(examples, annotates=["tnt_tagger"])
    assert [ent.text for ent in nlp("Oda painted the dock.").ents] == ["Oda"]


def test_spacy_train(conllu, tmp_path):
    paths = {"paths.train": str(conllu), "paths.dev": str(conllu)}
    spacy_train(CONFIG, tmp_path / "out", overrides=paths)
    best = spacy.load(tmp_path / "out" / "model-best")
    assert best.meta["performance"]["tag_acc"] == 1
    assert tags(best("Ships can dock.")) == "NNS MD VB ."


def test_the_command_reads_conllu_and_a_pos_column(run, conllu, tmp_path):
    columns = tmp_path / "tags.conll"
    columns.write_text("\n".join("".join(f"{w} {t} O\n" for w, t in s) for s in SENTENCES))
    result = run("train-tagger", columns, "--dev", conllu, "--output", tmp_path / "out")
    assert "overall 100.00%, known 100.00%)" in result.stdout
    assert tags(spacy.load(tmp_path / "out")("Ships can dock.")) == "NNS MD VB ."


def test_the_command_refuses_a_file_without_tags(run, tmp_path):
    (tmp_path / "bare.conll").write_text("Oda B-PER\nwaited O\n")
    result = run("train-tagger", tmp_path / "bare.conll", "--output", tmp_path / "out")
    assert result.returncode == 1 and "found no part-of-speech tags" in result.stderr
    assert not (tmp_path / "out").exists()
