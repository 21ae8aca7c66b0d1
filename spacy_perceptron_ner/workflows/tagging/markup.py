"""Tagged records as JSON lines, and as the figures of a displaCy page."""

import json
from functools import cache
from html import escape
from json.encoder import encode_basestring as quoted

from spacy.displacy import EntityRenderer
from spacy.displacy.templates import TPL_ENTS, TPL_FIGURE

from ...corpus.records.parsing import Record
from ...corpus.records.verbatim import VerbatimObject
from ...finder import Found

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
# JSON allows these in a string, but many readers would end the line at them.
_LINE_BREAKS = {mark: json.dumps(mark).strip('"') for mark in "\x85\u2028\u2029"}

# displaCy's own page names no character set, and cannot be written a document at a time.
PAGE_START = """<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Entities</title>
<style>
body { font: 16px system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
figure { margin: 0 !important; padding: 1rem 0; border-bottom: 1px solid #ddd }
.entities { unicode-bidi: plaintext; overflow-wrap: anywhere }
</style>
</head>
<body>
"""
PAGE_END = "</body>\n</html>\n"
_WRAPPER_END = TPL_ENTS.partition("{content}")[2]


def json_line(record: Record) -> str:
    return _line(f"{_object(record)}\n")


def json_line_with(record: Record, found: Found) -> str:
    """As if the entities were added as a record's "ents", at a third of the encoder's cost."""
    text = record["text"]
    entities = ",".join(
        [
            f'{{"start":{start},"end":{end},"label":{quoted(label)},'
            f'"text":{quoted(text[start:end])}'
            f"""{"" if confidence is None else f',"confidence":{confidence}'}}}"""
            for start, end, label, confidence in found
        ]
    )
    return _line(f'{_object(record)[:-1]},"ents":[{entities}]}}\n')


def _object(record: Record) -> str:
    if isinstance(record, VerbatimObject):
        return record.to_line(_ENCODER.encode)
    if len(record) == 1 and "text" in record:
        return f'{{"text":{quoted(record["text"])}}}'
    return _ENCODER.encode(record)


def _line(line: str) -> str:
    for mark, escaped in () if line.isascii() else _LINE_BREAKS.items():
        if mark in line:  # Much quicker than `replace` at finding none.
            line = line.replace(mark, escaped)
    return line


def html_figure(record: Record) -> str:
    entities = sorted(record["ents"], key=lambda entity: (entity["start"], -entity["end"]))
    return TPL_FIGURE.format(content=_marked(record["text"], entities))


def _marked(text: str, entities: list[Record]) -> str:
    """displaCy does not nest entities or escape labels, so it is given both ready made."""
    outer: list[tuple[Record, list[Record]]] = []
    for entity in entities:
        if outer and entity["start"] < outer[-1][0]["end"]:
            shift = outer[-1][0]["start"]
            outer[-1][1].append(entity | {edge: entity[edge] - shift for edge in ("start", "end")})
        else:
            outer.append((entity, []))
    spans = []
    for entity, inner in outer:
        parts = {"label": escape(_caption(entity))}
        if inner:
            wrapped = _marked(text[entity["start"] : entity["end"]], inner)
            parts["text"] = wrapped.partition(">")[2].removesuffix(_WRAPPER_END)
        spans.append(entity | {"params": parts})
    return _renderer().render_ents(text, spans, None)


def _caption(entity: Record) -> str:
    parts = [entity["label"]]
    if entity.get("confidence") is not None:
        parts.append(f"{entity['confidence']:.0%}")
    parts += [str(part) for part in (entity.get("value") or {}).values() if part is not None]
    return " ".join(parts)


@cache
def _renderer() -> EntityRenderer:
    return EntityRenderer({"colors": {"PER": "#aa9cfc", "MISC": "#ffeb80"}})
