"""What the component writes into a Doc, beside presets and other components."""

import random

import pytest
import spacy
from spacy.tokens import Doc, Span

from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.model import recognizer

TEXT = "Ingrid Solheim flew from Dublin to Bergen on Tuesday."
NAMES = [("Ingrid Solheim", "PER"), ("Dublin", "LOC"), ("Bergen", "LOC")]
PATTERNS = [{"label": "HUB", "pattern": "from Dublin", "id": "dub"}]
WITH_HUB = [NAMES[0], ("from Dublin", "HUB"), NAMES[2]]


def test_every_token_gets_a_tag(trained, found):
    doc = trained()(TEXT)
    assert found(doc) == NAMES
    assert "".join(token.ent_iob_ for token in doc) == "BIOOBOBOOO"


def test_predicting_leaves_the_doc_alone(trained):
    nlp = trained()
    doc = nlp.make_doc(TEXT)
    nlp.get_pipe("ner").predict([doc])
    assert not doc.has_annotation("ENT_IOB")


def test_a_ruler_before_keeps_its_entities_and_lends_its_labels(trained, found):
    nlp = trained()
    nlp.add_pipe("entity_ruler", before="ner").add_patterns(PATTERNS)
    doc = nlp(TEXT)
    assert found(doc) == WITH_HUB
    assert [entity.id_ for entity in doc.ents] == ["", "dub", ""]
    assert "HUB" in nlp.get_pipe("ner").labels


@pytest.mark.parametrize(("overwrite", "expected"), [(False, NAMES), (True, WITH_HUB)])
def test_a_ruler_after(trained, found, overwrite, expected):
    nlp = trained()
    nlp.add_pipe("entity_ruler", config={"overwrite_ents": overwrite}).add_patterns(PATTERNS)
    assert found(nlp(TEXT)) == expected


def test_blocked_tokens_stay_blocked_and_outside_ones_do_not(trained, found):
    nlp = trained()
    doc = nlp.make_doc(TEXT)
    doc.set_ents([], blocked=[doc[4:5]], default="outside")
    assert found(nlp(doc)) == [NAMES[0], NAMES[2]]
    assert (doc[4].ent_iob_, doc[4].ent_type_) == ("B", "")


def test_a_preset_may_cross_a_sentence_start(trained, found):
    nlp = trained()
    doc = nlp.make_doc(TEXT)
    doc[3].is_sent_start = True
    doc.ents = [Span(doc, 2, 4, "ORG", kb_id="Q1")]
    assert found(nlp(doc)) == [NAMES[0], ("flew from", "ORG"), *NAMES[1:]]
    assert doc.ents[1].kb_id_ == "Q1"


def test_overwrite_drops_presets_with_their_ids(trained, found):
    nlp = trained(overwrite=True)
    doc = nlp.make_doc(TEXT)
    doc.set_ents([Span(doc, 3, 5, "HUB", kb_id="Q1", span_id="dub")], blocked=[doc[6:7]])
    assert found(nlp(doc)) == NAMES
    assert not any(token.ent_kb_id or token.ent_id for token in doc)


def test_a_span_group_stands_beside_existing_entities(trained, found, starter):
    nlp = trained(spans_key="fast")
    nlp.add_pipe("entity_ruler", first=True).add_patterns(PATTERNS)
    doc, empty = nlp.pipe([TEXT, ""])
    assert found(doc) == [("from Dublin", "HUB")]
    assert [(span.text, span.label_) for span in doc.spans["fast"]] == NAMES
    assert len(empty.spans["fast"]) == 0
    usual = trained()
    expected = usual.evaluate(starter(usual, "dev"))["ents_f"]
    assert nlp.evaluate(starter(nlp, "dev"))["spans_fast_f"] == expected > 0.6


def scrambled(nlp, text, seed):
    """A Doc with white space, sentence starts, presets and blocked tokens at random."""
    choices, words = random.Random(seed), []
    for word in text.split():
        words += [word, *choices.choices([" ", "\n"], k=choices.choice([0, 0, 0, 0, 1, 2]))]
    doc = Doc(nlp.vocab, words, sent_starts=[choices.random() < 0.1 for _ in words])
    starts = choices.sample(range(0, len(doc) - 3, 3), 8)
    spans = [Span(doc, at, at + choices.randint(1, 3), "SET", kb_id=f"Q{at}") for at in starts]
    doc.set_ents(spans[:5], blocked=spans[5:], default="missing")
    return doc


def test_new_entities_respect_presets_sentences_and_white_space(trained, texts):
    nlp, attributes, count = trained(), ["ENT_IOB", "ENT_TYPE", "ENT_KB_ID"], 0
    docs = [scrambled(nlp, text, seed) for seed, text in enumerate(texts * 4)]
    earlier = [doc.to_array(attributes) for doc in docs]
    for before, doc in zip(earlier, nlp.pipe(docs), strict=True):
        after, is_preset = doc.to_array(attributes), before[:, 0] != 0
        assert (after[is_preset] == before[is_preset]).all()
        assert after[:, 0].all()
        for entity in (entity for entity in doc.ents if entity.label_ != "SET"):
            assert not is_preset[entity.start : entity.end].any()
            assert not (entity[0].is_space or entity[-1].is_space)
            assert not any(token.is_sent_start for token in entity[1:])
            count += 1
    assert count > 300


def test_the_white_space_of_prose_changes_no_name(trained, found):
    spaced = trained()(
        " They say that Ingrid\nSolheim  flew from\xa0Dublin to\nBergen on Tuesday.\n"
    )
    assert found(spaced) == [("Ingrid\nSolheim", "PER"), *NAMES[1:]]


@pytest.mark.parametrize(
    "settings", [{}, {"confidence": True}, {"overwrite": True}, {"min_confidence": 0.5}]
)
def test_odd_docs_alone_and_in_a_batch(trained, found, settings):
    nlp = trained(**settings)
    odd = [[], [" "], ["\n", "\t"], ["🌧", "👩‍🔬"], ["\0"], ["Q" * 100_000], []]
    alone = [nlp(Doc(nlp.vocab, words)) for words in odd]
    *together, last = nlp.pipe([*(Doc(nlp.vocab, words) for words in odd), TEXT])
    assert list(map(found, together)) == list(map(found, alone))
    assert all(token.ent_iob for doc in alone + together for token in doc)
    assert not any(doc.ents for doc in alone[:3])
    assert found(last) == NAMES
    assert list(nlp.pipe([])) == []


def test_a_doc_past_the_limit_is_refused(trained, monkeypatch):
    monkeypatch.setattr(recognizer, "MAX_TOKENS", 5)
    with pytest.raises(InputError, match="10 tokens, and the limit is 5"):
        trained()(TEXT)


def test_an_untrained_component_says_so(blank):
    with pytest.raises(ValueError, match="E109"):
        blank()(TEXT)


def test_an_initialized_component_finds_nothing(blank):
    nlp = blank()
    nlp.get_pipe("ner").add_label("PER")
    nlp.initialize()
    assert {token.ent_iob_ for token in nlp(TEXT)} == {"O"}


def test_a_sourced_component_brings_its_labels_to_the_new_vocabulary(trained, found):
    nlp, source = spacy.blank("xx"), trained()
    nlp.add_pipe("ner", source=source)
    assert found(nlp(TEXT)) == NAMES
    mixed = [source.make_doc(TEXT), spacy.blank("xx")(TEXT)]
    assert list(map(found, nlp.get_pipe("ner").pipe(mixed))) == [NAMES, NAMES]


def test_the_pipeline_knows_what_the_component_does(trained):
    nlp = trained()
    assert list(nlp.meta["labels"]["ner"]) == ["LOC", "MISC", "ORG", "PER"]
    assert nlp.analyze_pipes()["attrs"]["doc.ents"]["assigns"] == ["ner"]
    assert nlp.config["training"]["score_weights"]["ents_f"] == 1


def test_inside_the_small_english_pipeline(model_path, found):
    pytest.importorskip("en_core_web_sm", reason="en_core_web_sm is not installed")
    nlp = spacy.load("en_core_web_sm")
    text = f"{TEXT} She met nobody."
    original = nlp(text)
    nlp.replace_pipe("ner", "perceptron_ner").from_disk(model_path / "ner")
    doc, others = nlp(text), ["TAG", "LEMMA", "HEAD", "DEP", "SENT_START"]
    assert found(doc) == NAMES
    assert (doc.to_array(others) == original.to_array(others)).all()
    assert [chunk.text for chunk in doc.noun_chunks] == [each.text for each in original.noun_chunks]
    nlp.add_pipe("merge_entities")
    assert nlp(text)[0].text == "Ingrid Solheim"
