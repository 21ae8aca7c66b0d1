"""Label Studio's tasks, and the rows that its JSON-MIN and CSV exports make of them.

There is a row for each annotation of a task, and one with no `annotation_id` for a task that has
none. The spans stand under the name of the control that drew them, whatever that is.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import InputError
from ..places import Place
from ..summary import Summary
from .marks import is_list_of
from .parsing import Record

_ROW_FIELDS = {"id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time"}
_REPEATED = "Tasks annotated more than once, last one used"


def is_task(record: Record) -> bool:
    return isinstance(record.get("data"), dict)


def is_row(record: Record) -> bool:
    return "annotation_id" in record and not record.keys() & {"spans", "entities"}


def text_of(fields: Record) -> Any:
    """The project names the fields of a task."""
    strings = [v for key, v in fields.items() if isinstance(v, str) and key not in _ROW_FIELDS]
    return fields.get("text", strings[0] if len(strings) == 1 else None)


def one_for_each_task(
    records: Iterable[tuple[Place, Record]], summary: Summary
) -> Iterator[tuple[Place, Record]]:
    """Of a task's rows the latest, which the export puts first. Other records pass through."""
    tasks: dict[Any, list[tuple[Place, Record]]] = {}
    for place, record in records:
        if is_row(record) and _is_given(record.get("id")):
            tasks.setdefault(repr((record["id"], str(record.get("text")).split())), []).append(
                (place, record)
            )
        else:
            yield place, record
    for rows in tasks.values():
        if len(rows) > 1:
            summary.repairs[_REPEATED].add(rows[0][0])
        yield max(reversed(rows), key=lambda row: _recency(row[1]))


def spans_of(record: Record, place: Place, control: Any, summary: Summary) -> list | None:
    """None if nobody finished the task. `control` may name the only control to be read."""
    if is_task(record):
        regions = _task_regions(record, place, summary)
    elif _is_given(record["annotation_id"]):
        lists = {key: value for key, value in record.items() if key not in ("ents", "values")}
        lists = {key: value for key, value in lists.items() if is_list_of(value, dict | list)}
        regions = [(key, region) for key, value in lists.items() for region in value]
    else:
        regions = None
    if regions is None:
        return None
    spans, is_any_control = [], control is None or str(control).lstrip("-").isdecimal()
    for name, region in regions:
        if "labels" in region or (name in ("label", "labels") and _is_plain_span(region)):
            if is_any_control or str(control).lower() == str(name).lower():
                spans.append(region)
            else:
                summary.repairs["Spans of other controls than `tag_column`, skipped"].add(place)
        elif "start" in region and (
            kinds := [k for k in region if k.endswith(("labels", "taxonomy"))]
        ):
            raise InputError(
                f"{place}: holds Label Studio's {kinds[0]}, which are not read; only a Labels "
                "control on a Text gives offsets into the text"
            )
    return spans


def _is_plain_span(region: Any) -> bool:
    return isinstance(region, list) or "label" in region


def _task_regions(task: Record, place: Place, summary: Summary) -> list[tuple[Any, Any]] | None:
    try:
        annotations = task.get("annotations") or task.get("completions") or []
        annotations = [a for a in annotations if not (a.get("was_cancelled") or a.get("skipped"))]
        if len(annotations) > 1:
            summary.repairs[_REPEATED].add(place)
        if not annotations:
            return None
        results = max(reversed(annotations), key=_recency)["result"] or []
        return [(result.get("from_name"), dict(result.get("value", {}))) for result in results]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(f"{place}: not a Label Studio task with annotations and results") from None


def _recency(annotation: Record) -> tuple[bool, str]:
    return _is_given(annotation.get("annotation_id")), str(annotation.get("created_at") or "")


def _is_given(value: Any) -> bool:
    return value not in (None, "", [])  # An empty cell of a table is read as [].
