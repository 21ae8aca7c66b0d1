"""Files with a sentence on each line and its entities marked in it, and Python literals."""

import ast
import json
import re
from collections.abc import Iterator

from ...errors import InputError
from ..places import Place
from ..sources import Source
from ..tags import DEFAULT_LABEL, Entity, encode
from .parsing import Record, TokenRecord

_START = re.compile(r"<START(?::([^\s<>]+))?>")
_MARKUP = re.compile(r"<START(?::[^\s<>]+)?>|<END>")


def iob_records(source: Source) -> Iterator[tuple[Place, Record]]:
    """spaCy's `word|tag` or `word|POS|tag`. A word may hold bars of its own."""
    for place, line in _sentences(source):
        tokens = line.split()
        has_pos = 2 * sum(token.strip("|").count("|") > 1 for token in tokens) > len(tokens)
        width = 3 if has_pos else 2
        rows = [token.rsplit("|", width - 1) for token in tokens]
        if odd := [token for token, row in zip(tokens, rows, strict=True) if len(row) < width]:
            form = "word|POS|tag" if has_pos else "word|tag"
            raise InputError(f"{place}: expected {form}, but found {odd[0]!r:.40}")
        words, *pos, tags = map(list, zip(*rows, strict=True))
        record = TokenRecord(words, pos=pos[0] if pos else None)
        record["ner_tags"] = tags
        yield place, record


def opennlp_records(source: Source) -> Iterator[tuple[Place, Record]]:
    """`<START:person> Oda <END> left .`"""
    for place, line in _sentences(source):
        words: list[str] = []
        entities, opened = [], None
        for word in _MARKUP.sub(r" \g<0> ", line).split():
            if not _MARKUP.fullmatch(word):
                words.append(word)
            elif (start := _START.fullmatch(word)) and not opened:
                opened = len(words), start[1] or DEFAULT_LABEL
            elif not start and opened and opened[0] < len(words):
                entities.append(Entity(opened[0], len(words), opened[1]))
                opened = None
            else:
                raise InputError(f"{place}: OpenNLP's {word} is out of place")
        if opened:
            raise InputError(f"{place}: OpenNLP's <START> has no <END>")
        yield place, {"tokens": words, "ner_tags": encode(entities, len(words))}


def _sentences(source: Source) -> Iterator[tuple[Place, str]]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip() and not line.startswith("-DOCSTART-"):
            yield source.place(number), line


def python_records(source: Source) -> Iterator[tuple[Place, Record]]:
    """Lists of `(text, {"entities": [...]})`, as in spaCy's tutorials. No code is run."""
    code, line = "".join(source.lines()), 1
    try:
        for statement in ast.parse(code).body:
            items = getattr(getattr(statement, "value", None), "elts", [])
            if not any(isinstance(item, ast.Tuple | ast.List) for item in items):
                continue
            for item in items:
                line = item.lineno
                text, fields = json.loads(json.dumps(ast.literal_eval(item)))
                yield source.place(line), fields | {"text": text}
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
        raise InputError(
            f"{source.place(getattr(error, 'lineno', None) or line)}: not a Python list of "
            '(text, {"entities": [...]}) written out in full; save the data as JSON'
        ) from None
