"""Tagged records in the import formats of annotation tools, for someone to correct.

A record has its "text" and the "ents" that were found. Its other fields go along, except earlier
annotation, which a tool or `train` could take for the corrections.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise

from spacy.language import Language

from ...corpus.records import label_studio
from ...corpus.records.marks import resembles_span
from ...corpus.records.parsing import Record
from ...corpus.records.units import ASTRAL
from .markup import json_line
from .options import Tool

_ANNOTATION = {
    *("ents", "spans", "entities", "annotations", "predictions", "annotation_id", "annotator"),
    *("answer", "_view_id", "_input_hash", "_task_hash"),
}
_ANNOTATION_IF_LISTS = {"tokens", "words", "ner_tags", "label", "unknown"}


def task_for(tool: Tool, record: Record, nlp: Language) -> str:
    """One line of JSON. This changes the record."""
    text, entities = record["text"], record["ents"]
    if label_studio.is_task(record):
        record = record["data"] | {"text": text}
    for key, value in list(record.items()):
        if _is_annotation(key, value):
            del record[key]
    if tool == "label-studio":
        predictions = json_line({"predictions": [_prediction(entities)]})
        return f'{{"data":{json_line(record)[:-1]},{predictions[1:]}'
    record |= (
        _for_prodigy(text, entities, nlp) if tool == "prodigy" else _for_doccano(text, entities)
    )
    return json_line(record)


def as_array(pieces: Iterable[str]) -> Iterator[str]:
    """Label Studio imports one array, and not JSON lines. A piece is one line or more."""
    yield "["
    for position, lines in enumerate(pieces):
        yield (",\n" if position else "\n") + lines[:-1].replace("\n", ",\n")
    yield "\n]\n"


def _is_annotation(key: str, value: object) -> bool:
    return key in _ANNOTATION or (
        isinstance(value, list)
        and (key in _ANNOTATION_IF_LISTS or any(map(resembles_span, value[:1])))
    )


def _for_prodigy(text: str, entities: list[Record], nlp: Language) -> Record:
    """With the tokens, since Prodigy refuses a span that does not fit those that it would make."""
    edges = {edge for each in nlp.make_doc(text) for edge in (each.idx, each.idx + len(each))}
    edges.update(entity[edge] for entity in entities for edge in ("start", "end"))
    tokens: list[Record] = []
    for start, end in pairwise(sorted(edges | {0, len(text)})):
        if text[start:end] == " " and tokens and not tokens[-1]["ws"]:
            tokens[-1]["ws"] = True
        else:
            place = {"start": start, "end": end, "id": len(tokens)}
            tokens.append({"text": text[start:end], **place, "ws": False})
    starts = [token["start"] for token in tokens]
    spans = [
        entity
        | {
            "token_start": bisect_left(starts, entity["start"]),
            "token_end": bisect_left(starts, entity["end"]) - 1,
        }
        for entity in entities
    ]
    return {"tokens": tokens, "spans": spans}


def _for_doccano(text: str, entities: list[Record]) -> Record:
    """Its offsets count UTF-16 units, in which an emoji is two."""
    doubled = [match.start() for match in ASTRAL.finditer(text)]

    def units(offset: int) -> int:
        return offset + bisect_left(doubled, offset)

    return {"label": [[units(e["start"]), units(e["end"]), e["label"]] for e in entities]}


def _prediction(entities: list[Record]) -> Record:
    """For the controls of Label Studio's own template for named entities."""
    results = [
        {
            "id": f"entity{number}",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {key: entity[key] for key in ("start", "end", "text")}
            | {"labels": [entity["label"]]},
            **({"score": entity["confidence"]} if entity.get("confidence") else {}),
        }
        for number, entity in enumerate(entities)
    ]
    return {"model_version": "perceptron-ner", "result": results}
