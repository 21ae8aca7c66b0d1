"""The client's side of .ci/label-studio: python label_studio_round_trip.py ADDRESS TOKEN"""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import spacy

from spacy_perceptron_ner import load, read_gold

ADDRESS, TOKEN = sys.argv[1:]
LABELS = "".join(f'<Label value="{label}"/>' for label in load().pipe_labels["perceptron_ner"])
CONFIG = f"""<View>
<Labels name="label" toName="text">{LABELS}</Labels><Text name="text" value="$text"/>
</View>"""
TEXTS = [
    "Helen Marsh flew from Lisbon to Berlin with Qorvath.",
    "😀😀 Qorvath met Peter Novak in Prague 😀 and in São Paulo.",
    'Dear Laura Bennett,\r\n\r\n  "Qorvath" <b>left</b>\tLondon.',
    "it rained on Qorvath",
]


def call(path: str, body: bytes | None = None) -> bytes:
    headers = {"Authorization": f"Token {TOKEN}", "Content-Type": "application/json"}
    with build_opener(ProxyHandler({})).open(Request(ADDRESS + path, body, headers)) as response:
        return response.read()


def run(*arguments: str) -> bytes:
    return subprocess.check_output([sys.executable, "-m", "spacy_perceptron_ner", *arguments])


def wait_for_the_server() -> None:
    for _ in range(900):
        with suppress(OSError):
            call("/health")
            return
        time.sleep(1)
    sys.exit("Label Studio did not start")


def correct(task: dict) -> set[tuple[str, str]]:
    """Accept the predictions as the server kept them, but make Qorvath a product."""
    text, (prediction,) = task["data"]["text"], task["predictions"]
    results = [each for each in prediction["result"] if "Qorvath" not in each["value"]["text"]]
    start = text.index("Qorvath")
    value = {"start": start, "end": start + 7, "text": "Qorvath", "labels": ["PRODUCT"]}
    results.append({"from_name": "label", "to_name": "text", "type": "labels", "value": value})
    call(f"/api/tasks/{task['id']}/annotations/", json.dumps({"result": results}).encode())
    return {(each["value"]["text"], each["value"]["labels"][0]) for each in results}


def round_trip(tasks: bytes) -> None:
    settings = {"title": "Round trip", "label_config": CONFIG}
    project = (
        f"/api/projects/{json.loads(call('/api/projects/', json.dumps(settings).encode()))['id']}"
    )
    counts = json.loads(call(f"{project}/import", tasks))
    assert counts["task_count"] == counts["prediction_count"] == len(TEXTS), counts
    listed = json.loads(call(f"{project}/tasks/"))
    stored = [json.loads(call(f"/api/tasks/{task['id']}/")) for task in listed]
    # One task stays open, and its predictions must not come back as gold.
    expected = {
        task["data"]["text"]: correct(task) for task in stored if task["data"]["text"] != TEXTS[0]
    }
    assert ("São Paulo", "GPE") in expected[TEXTS[1]], expected
    for kind, name in {"JSON": "full.json", "JSON_MIN": "min.json", "CSV": "table.csv"}.items():
        Path(name).write_bytes(call(f"{project}/export?exportType={kind}&download_all_tasks=true"))
        docs = read_gold(name, spacy.blank("en"))
        found = {tuple(doc.text.split()): {(e.text, e.label_) for e in doc.ents} for doc in docs}
        assert found == {tuple(text.split()): ents for text, ents in expected.items()}, found
    run("train", "full.json", "--output", "model")
    (left,) = run("suggest", "model", "pile.jsonl", "--count", "9").splitlines()
    assert json.loads(left)["text"] == TEXTS[0]


Path("pile.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in TEXTS))
wait_for_the_server()
round_trip(run("suggest", "english", "pile.jsonl", "--count", "9", "--to", "label-studio"))
round_trip(run("tag", "pile.jsonl", "--confidence", "--to", "label-studio"))
print(f"The round trip works with Label Studio {json.loads(call('/api/version'))['release']}")
