import gzip
import json
import ntpath
import os
import shutil
import socket
import sys
from pathlib import Path

import dask
import psutil
import pytest

from spacy_perceptron_ner.workflows.tagging.cluster import local_cluster
from spacy_perceptron_ner.workflows.tagging.corpus import tag_corpus
from spacy_perceptron_ner.workflows.tagging.options import TagOptions
from spacy_perceptron_ner.workflows.tagging.problems import Problems

SHARDS = ["2020/a.txt.jsonl", "2021/a.txt.jsonl.gz", "b.jsonl", "c.conll"]
# For Dask to run in each worker as it starts.
DIE_AT_ONE_FILE = """
import os, sys
sys.addaudithook(lambda event, what: event == "open" and "fatal" in str(what[0]) and os._exit(1))
"""


@pytest.fixture
def corpus(write, texts):
    write("corpus/2020/a.txt", texts[0])
    write("corpus/2021/a.txt.gz", gzip.compress(texts[1].encode()))
    write("corpus/b.jsonl", "".join(json.dumps({"id": 1, "text": text}) + "\n" for text in texts))
    write("corpus/c.conll", "Oda B-PER\nleft O\n")
    return "corpus"


def contents(folder):
    """Every file but the receipts, so that a draft left behind would show."""
    files = [path for path in Path(folder).rglob("*") if path.is_file() and path.suffix != ".done"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(files)}


def summary(written=0, skipped=0, failed=0, bad=0):
    counts = f"{written} written, {skipped} already finished, {failed} failed"
    return f"Shards: {counts}; bad records: {bad}"


def test_shards_mirror_the_inputs(tag, corpus):
    assert tag(corpus, "--output-dir", "out") == (0, "", [summary(written=4)])
    shards = contents("out")
    assert list(shards) == SHARDS
    assert shards["b.jsonl"].decode() == tag("corpus/b.jsonl").out
    assert gzip.decompress(shards[SHARDS[1]]).decode() == tag("corpus/2021/a.txt.gz").out


def test_from_python(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, messages = write("news.jsonl", '{"text": "It cost $6."}\n{"id": 2}\n'), []
    options = TagOptions(model="blank:en", values=True)
    counts = tag_corpus([path], Path("tagged"), options, Problems(messages.append))
    assert counts.written == 1 and "line 2" in messages[0]
    assert b'"currency":"USD"' in contents("tagged")["news.jsonl"]


def test_a_rerun_does_only_what_is_missing_or_stale(tag, corpus, write):
    tag(corpus, "--output-dir", "out")
    assert tag(corpus, "--output-dir", "out").errors == [summary(skipped=4)]
    Path("out/b.jsonl").unlink()
    write("corpus/2020/a.txt", "Another text.")
    assert tag(corpus, "--output-dir", "out").errors == [summary(written=2, skipped=2)]
    tag(corpus, "--output-dir", "fresh")
    assert contents("out") == contents("fresh")


def test_the_shard_of_another_file_is_kept(tag, write):
    tag(write("2020/a.txt", "Oda left."), "--output-dir", "out")
    before = contents("out")
    status, _, (error,) = tag(write("2021/a.txt", "Venn came."), "--output-dir", "out")
    assert status == 1 and "would both be written" in error
    assert contents("out") == before
    shutil.rmtree("2020")
    assert tag("2021/a.txt", "--output-dir", "out").status == 0


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_file_that_is_not_as_the_command_wrote_it_is_kept(tag, write, is_edited):
    arguments = write("raw/a.jsonl", '{"text": "Oda"}\n'), "--output-dir", "gold"
    if is_edited:
        tag(*arguments, model="blank:xx")
    own = write("gold/a.jsonl", '{"text": "Ilo","ents":[]}\n')  # Of the same size.
    status, _, (error,) = tag(*arguments, model="blank:xx")
    assert status == 1 and "so it is kept" in error
    assert "Ilo" in own.read_text()


def test_a_run_that_stops_between_receipt_and_shard_can_go_on(tag, write, monkeypatch):
    arguments = write("a.txt", "Oda"), "--output-dir", "out"
    tag(*arguments, model="blank:xx")
    write("a.txt", "Ilo Venn")
    replace = Path.replace

    def stop_at_the_shard(draft, path):
        return sys.exit(9) if path.suffix == ".jsonl" else replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", stop_at_the_shard)
        assert tag(*arguments, model="blank:xx").status == 9
    assert tag(*arguments, model="blank:xx").errors == [summary(written=1)]
    assert b"Ilo" in contents("out")["a.txt.jsonl"]


def test_a_shard_with_the_first_versions_receipt_is_renewed(tag, write):
    source, shard = write("a.txt", "Oda").resolve(), write("out/a.txt.jsonl", "{}\n")
    receipt = {"facts": ["recipe", str(source), "3 0", "3"], "bad_records": []}
    write("out/.a.txt.jsonl.done", json.dumps(receipt))
    assert tag(source, "--output-dir", "out", model="blank:xx").errors == [summary(written=1)]
    assert "Oda" in shard.read_text()


def test_inputs_on_two_drives_are_one_line(tag, write, monkeypatch):
    monkeypatch.setattr(os.path, "commonpath", lambda _: ntpath.commonpath(["C:/a", "D:/b"]))
    status, _, (error,) = tag(write("a.txt", "Oda"), "--output-dir", "out")
    assert status == 1 and "several drives" in error


def test_other_settings_or_another_model_start_again(tag, corpus, model):
    arguments = ["corpus/b.jsonl", "--output-dir", "out"]
    tag(*arguments, "--confidence")
    assert tag(*arguments).errors == [summary(written=1)]
    shutil.copytree(model, "moved")
    assert tag(*arguments, model="moved").errors == [summary(skipped=1)]
    config = Path("moved/config.cfg")
    config.write_text(config.read_text().replace("confidence = false", "confidence = true"))
    assert tag(*arguments, model="moved").errors == [summary(written=1)]
    assert '"confidence"' in Path("out/b.jsonl").read_text("utf-8")


def test_faults_are_reported_on_every_run(tag, write):
    write("corpus/bad.jsonl", '{"text": "Oda"}\n{"text"\n{"text": "Ilo"}\n')
    lines = b"".join(b'{"text": "%d"}\n' % number for number in range(9_000))
    write("corpus/cut.jsonl.gz", gzip.compress(lines)[:-20])
    for counts in ({"written": 1}, {"skipped": 1}):
        status, _, (record, file, total) = tag("corpus", "--output-dir", "out", model="blank:xx")
        assert "bad.jsonl, line 2: " in record and "cut.jsonl.gz: not a whole gzip" in file
        assert (status, total) == (1, summary(**counts, failed=1, bad=1))
        assert {name: data.count(b"\n") for name, data in contents("out").items()} == {
            "bad.jsonl": 2
        }


def test_two_workers_write_what_one_process_does(run, tag, corpus, model):
    tag(corpus, "--output-dir", "one")
    result = run("tag", corpus, "--model", model, "--output-dir", "two", "--workers", 2)
    assert (result.returncode, result.stderr) == (0, summary(written=4) + "\n")
    assert contents("two") == contents("one")


def test_a_cluster_outlives_a_worker_that_dies_while_writing(tag, corpus, tmp_path):
    fuse = tmp_path / "fuse"
    fuse.touch()

    def die_once_with_a_draft_on_disk():
        def hook(event, arguments):
            if event == "os.rename" and str(arguments[1]).endswith("b.jsonl") and fuse.exists():
                fuse.unlink()
                os._exit(1)

        sys.addaudithook(hook)

    tag(corpus, "--output-dir", "one")
    with local_cluster(2) as cluster, cluster.get_client() as client:
        pids = [os.getpid(), *client.run(os.getpid).values()]
        sockets = [each for pid in pids for each in psutil.Process(pid).net_connections()]
        assert len(set(pids)) == 3
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        client.run(die_once_with_a_draft_on_disk)
        result = tag(corpus, "--output-dir", "two", "--scheduler", cluster.scheduler_address)
        mistake = tag(
            corpus, "--output-dir", "no", "--scheduler", cluster.scheduler_address, model="x"
        )
    assert not fuse.exists()
    assert (result.status, result.errors[-1]) == (0, summary(written=4))
    assert contents("two") == contents("one")
    assert mistake.status == 1 and "find model 'x'" in mistake.errors[-1]


def test_a_file_that_kills_workers_fails_alone(tag, write):
    for name in ("a-fatal", "b", "c", "d"):
        write(f"corpus/{name}.txt", name)
    with dask.config.set({"distributed.worker.preload": [DIE_AT_ONE_FILE]}):
        result = tag("corpus", "--output-dir", "out", "--workers", 2, model="blank:xx")
    assert "a-fatal.txt: each worker that tried it died" in result.errors[0]
    assert result.errors[1:] == [summary(written=3, failed=1)]
    assert list(contents("out")) == ["b.txt.jsonl", "c.txt.jsonl", "d.txt.jsonl"]
    assert not list(Path("out").glob(".staged*"))


def test_a_scheduler_that_does_not_answer_is_one_line(tag, corpus):
    with socket.socket() as idle, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        idle.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{idle.getsockname()[1]}"
        status, _, (error,) = tag(corpus, "--output-dir", "out", "--scheduler", address)
    assert status == 1 and error.startswith(f"Error: --scheduler {address}: ")
