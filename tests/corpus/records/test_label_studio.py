import csv
import io
import json

import pytest

from spacy_perceptron_ner.errors import InputError


def span(start, end, label):
    return {"start": start, "end": end, "text": "Oda met Ilo"[start:end], "labels": [label]}


# As its converter writes them: a row for each annotation, the newest first.
ROWS = [
    {"id": 1, "text": "Oda met Ilo", "annotation_id": 5, "created_at": "2024-01-02"}
    | {"ner": [span(0, 3, "PER")], "more": [span(8, 11, "X")], "mood": "calm"},
    {"id": 1, "text": "Oda met Ilo", "annotation_id": 4, "created_at": "2024-01-01"}
    | {"ner": [span(4, 7, "PER")]},
    {"id": 2, "text": "Not seen yet", "annotation_id": None, "created_at": None},
    {"id": 3, "text": "Nobody here", "annotation_id": 6, "created_at": "2024-01-03"},
]


def as_csv(rows):
    writer = csv.DictWriter(file := io.StringIO(), sorted(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in rows:
        writer.writerow({k: json.dumps(v) if isinstance(v, list) else v for k, v in row.items()})
    return file.getvalue()


@pytest.mark.parametrize(("name", "save"), [("a.json", json.dumps), ("a.csv", as_csv)])
def test_rows_give_each_finished_task_once(read, show, counts, name, save):
    assert show(read(save(ROWS), name)) == "[Oda]PER met [Ilo]X // Nobody here"
    assert counts() == {"Tasks annotated more than once": 1, "Records without annotation": 1}
    assert show(read(save(ROWS), name, tag_column="ner")[:1]) == "[Oda]PER met Ilo"


def test_the_text_may_have_another_name(read, show):
    row = {
        "review": "Oda met Ilo",
        "ner": [span(0, 3, "PER")],
        "annotation_id": 1,
        "annotator": "a",
    }
    assert show(read(json.dumps([row]))) == "[Oda]PER met Ilo"


def test_spans_in_html_are_refused(read):
    value = {"start": "/p[1]", "end": "/p[1]", "startOffset": 0, "hypertextlabels": ["PER"]}
    task = {"data": {"html": "<p>Oda</p>"}, "annotations": [{"result": [{"value": value}]}]}
    with pytest.raises(InputError, match="hypertextlabels, which are not read"):
        read(json.dumps([task]))
