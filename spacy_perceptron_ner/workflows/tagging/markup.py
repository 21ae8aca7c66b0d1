"""Tagged records as JSON lines, and as the figures of a displaCy page."""

import json
from functools import cache
from html import escape

from spacy.displacy import EntityRenderer
from spacy.displacy.templates import TPL_FIGURE

from ...corpus.records.parsing import Record
from ...corpus.records.verbatim import VerbatimObject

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


def json_line(record: Record) -> str:
    encode = _ENCODER.encode
    line = record.to_line(encode) if isinstance(record, VerbatimObject) else encode(record)
    for mark, escaped in _LINE_BREAKS.items():
        line = line.replace(mark, escaped)
    return line + "\n"


def html_figure(record: Record) -> str:
    """displaCy escapes the text but not the labels, so it is given captions that are escaped."""
    spans = [span | {"params": {"label": escape(_caption(span))}} for span in record["ents"]]
    return TPL_FIGURE.format(content=_renderer().render_ents(record["text"], spans, None))


def _caption(entity: Record) -> str:
    parts = [entity["label"]]
    if entity.get("confidence") is not None:
        parts.append(f"{entity['confidence']:.0%}")
    parts += [str(part) for part in (entity.get("value") or {}).values() if part is not None]
    return " ".join(parts)


@cache
def _renderer() -> EntityRenderer:
    return EntityRenderer({"colors": {"PER": "#aa9cfc", "MISC": "#ffeb80"}})
