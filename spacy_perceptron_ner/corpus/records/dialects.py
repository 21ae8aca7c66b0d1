"""JSON of other shapes than a text with its spans, or words with their tags, rewritten as those."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain

from ...errors import InputError
from ..places import Place
from ..tags import UNKNOWN
from .parsing import Record, TokenRecord


def in_common_form(records: Iterable[tuple[Place, Record]]) -> Iterator[tuple[Place, Record]]:
    for place, record in records:
        name = dialect_of(record)
        try:
            rewritten = _DIALECTS[name][1](record) if name else [record]
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):
            raise InputError(
                f"{place}: seems to be {name}, but is not laid out as that is; "
                'rewrite it as {"text": ..., "spans": [...]}'
            ) from None
        for each in rewritten:
            yield place, each


def dialect_of(record: Record) -> str | None:
    if "text" in record or "spans" in record:
        return None
    return next((name for name, (keys, _) in _DIALECTS.items() if keys <= record.keys()), None)


def _spacy_2(document: Record) -> list[Record]:
    records: list[Record] = []
    for paragraph in document["paragraphs"]:
        sentences = [sentence["tokens"] for sentence in paragraph["sentences"]]
        record = _words([[token["orth"] for token in sentence] for sentence in sentences])
        record["ner_tags"] = [token.get("ner") or UNKNOWN for token in chain(*sentences)]
        record.pos = [str(token.get("tag") or "") for token in chain(*sentences)]
        records.append(record)
    return records


def _dataturks(record: Record) -> list[Record]:
    """Its end is the last character of a span, and its annotation null until there is one."""
    if record["annotation"] is None:
        return [{"text": record["content"]}]
    spans = [
        point | {"end": point["end"] + 1, "label": entity["label"]}
        for entity in record["annotation"]
        for point in entity["points"]
    ]
    return [{"text": record["content"], "spans": spans}]


def _rasa(data: Record) -> list[Record]:
    return [{"entities": []} | each for each in data["rasa_nlu_data"]["common_examples"]]


def _docred(document: Record) -> list[Record]:
    record = _words(document["sents"])
    starts = list(accumulate(map(len, document["sents"]), initial=0))
    record["spans"] = [
        [*(starts[mention["sent_id"]] + i for i in mention["pos"]), mention["type"]]
        for mention in chain(*document["vertexSet"])
    ]
    return [record]


def _dygie(document: Record) -> list[Record]:
    record = _words(document["sentences"])
    record["ner"] = list(chain(*document["ner"]))
    return [record]


def _words(sentences: list[list[str]]) -> TokenRecord:
    if not all(isinstance(sentence, list) for sentence in sentences):
        raise TypeError
    starts = list(accumulate(map(len, filter(None, sentences)), initial=0))
    return TokenRecord(list(chain(*sentences)), starts[:-1])


# The keys that give each away, and how it is rewritten.
_DIALECTS = {
    "spaCy 2's training data": ({"paragraphs"}, _spacy_2),
    "an export from Dataturks": ({"content", "annotation"}, _dataturks),
    "Rasa's training data": ({"rasa_nlu_data"}, _rasa),
    "DocRED's JSON": ({"sents", "vertexSet"}, _docred),
    "DyGIE's JSON": ({"sentences", "ner"}, _dygie),
}
