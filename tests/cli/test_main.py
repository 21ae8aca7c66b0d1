"""What every command has in common."""

import ast
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import spacy_perceptron_ner
from spacy_perceptron_ner.cli.app import with_flags

SOURCE = Path(spacy_perceptron_ner.__file__).parent


def test_an_argument_is_shown_as_the_running_commands_flag(command):
    command("evaluate", "--help")
    message = "give `word_column` or `renames`, not `output_dir`, or run `convert`"
    assert with_flags(message) == "give --word-column or --map, not `output_dir`, or run `convert`"


def test_no_string_below_the_command_line_names_a_flag():
    named = [
        f"{path.name}, line {node.lineno}"
        for path in SOURCE.rglob("*.py")
        if SOURCE / "cli" not in path.parents
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and re.search(r"(^|[\s(`])--[a-z]{2}", str(node.value))
    ]
    assert named == []


def test_results_are_utf8_whatever_the_console_uses(run):
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    result = run("score", stdin="Oda B-地名 B-地名\n", env=windows)
    assert result.returncode == 0 and "地名" in result.stdout


def test_a_terminated_command_leaves_no_draft(tmp_path):
    words = ["convert", "-", tmp_path / "out.jsonl", "--lang", "xx"]
    arguments = [sys.executable, "-m", "spacy_perceptron_ner", *words]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE) as process:
        while not list(tmp_path.glob("*/out.jsonl")) and process.poll() is None:
            time.sleep(0.05)
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    assert list(tmp_path.iterdir()) == []
