"""Microsoft's Recognizers-Text cases. A case is right if every extent and value in it is."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from math import isclose
from pathlib import Path
from typing import Any

from spacy_perceptron_ner.values import TEMPORAL_LABELS, find_values

MODELS = {
    "Number": {"CARDINAL"},
    "Ordinal": {"ORDINAL"},
    "Percent": {"PERCENT"},
    "Currency": {"MONEY"},
    "Dimension": {"QUANTITY"},
    "DateTime": TEMPORAL_LABELS,
}
POOLED = ("Number", "Ordinal", "Percent", "Currency")
SUBUNITS = ("Cent", "Penny", "Pence")  # We give these in dollars and pounds.

Case = dict[str, Any]


def read_cases(folder: Path, model: str) -> list[Case]:
    return json.loads((folder / f"{model}Model.json").read_text("utf-8-sig"))


def is_right(case: Case, model: str) -> bool:
    stamp = case.get("Context", {}).get("ReferenceDateTime")
    reference = datetime.fromisoformat(stamp[:19]) if stamp else None
    expressions = find_values(case["Input"], reference, day_first=False)
    found = [expression for expression in expressions if expression.label in MODELS[model]]
    expected = sorted(case["Results"], key=lambda result: result["Start"])
    agree = same_time if model == "DateTime" else same_number
    return len(found) == len(expected) and all(
        (ours.start, ours.end) == (theirs["Start"], theirs["End"] + 1)
        and agree(ours.value, theirs.get("Resolution") or {})
        for ours, theirs in zip(found, expected, strict=True)
    )


def same_number(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    if "relative_to" in ours:
        return f"{ours['relative_to']}{ours['offset']:+}" == theirs.get("value")
    if theirs.get("isoCurrency", ours.get("currency")) != ours.get("currency"):
        return False
    if ours["value"] is None:
        return theirs.get("value") in (None, "null")
    try:
        number = float(theirs["value"].removesuffix("%"))
        return isclose(
            float(ours["value"]), number / 100 if theirs.get("unit") in SUBUNITS else number
        )
    except (AttributeError, KeyError, TypeError, ValueError):  # They have no number.
        return False


def same_time(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    """Our value must be one of their readings. Theirs may leave the day of a time open."""
    value = _without_zero_minutes(ours["value"] or "")
    return any(
        value == reading or (reading.startswith("T") and value.endswith(reading))
        for reading in map(_without_zero_minutes, _readings(theirs))
    )


def _readings(resolution: dict[str, Any]) -> Iterator[str]:
    for reading in resolution.get("values", ()):
        yield from (str(reading[key]) for key in ("timex", "value") if key in reading)
        if "start" in reading and "end" in reading:
            yield f"{reading['start']}/{reading['end']}"


def _without_zero_minutes(timex: str) -> str:
    return re.sub(r"(:00)+\b", "", timex.replace(" ", "T"))


def report(folder: Path) -> None:
    results = {m: [is_right(case, m) for case in read_cases(folder, m)] for m in MODELS}
    results[", ".join(POOLED)] = [right for model in POOLED for right in results[model]]
    print("Recognizers-Text, cases right in extent and value")
    for name, rights in results.items():
        print(f"  {sum(rights):3} of {len(rights):3}  {sum(rights) / len(rights):6.1%}  {name}")
