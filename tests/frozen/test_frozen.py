"""Saved pipelines keep their output in every release. Never rebuild the files in this folder."""

from pathlib import Path

import pytest
import spacy
import srsly

PIPELINES = sorted(path for path in Path(__file__).parent.glob("format-*") if path.is_dir())


def output_of(doc):
    def listed(spans):
        return [[span.start, span.end, span.label_] for span in spans]

    return {
        "text": doc.text,
        "tokens": [f"{token.text}/{token.tag_}" for token in doc],
        "sentences": [sentence.start for sentence in doc.sents],
        "ents": listed(doc.ents),
        "spans": {key: listed(spans) for key, spans in doc.spans.items()},
        "confidences": [ent._.confidence for ent in doc.ents],
    }


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("path", PIPELINES, ids=lambda path: path.name)
def test_a_saved_pipeline_gives_the_output_that_it_gave(path, saved_again, tmp_path):
    nlp = spacy.load(path)
    if saved_again:
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    for expected in srsly.read_jsonl(path.with_suffix(".jsonl")):
        confidences = pytest.approx(expected["confidences"], abs=1e-4)
        assert output_of(nlp(expected["text"])) == expected | {"confidences": confidences}


def test_the_first_format_is_here():
    assert PIPELINES[0].name == "format-1"
