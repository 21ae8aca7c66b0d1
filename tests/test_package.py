"""The package's shape: its layers, and its public names."""

import ast
import subprocess
import sys
from pathlib import Path

import spacy_perceptron_ner

SOURCE = Path(spacy_perceptron_ner.__file__).parent
# From the top. A part may import those on later lines only.
LAYERS = """
    __init__ __main__
    cli
    workflows
    finder
    pipeline
    training
    model
    learners bootstrap lexicon
    settings
    corpus tokenizer values
    features
    chain
    storage files
    errors kernel pool private_names formats
"""
DEPTH = {part: depth for depth, line in enumerate(LAYERS.split("\n")) for part in line.split()}


def imported_parts(file):
    folders = file.relative_to(SOURCE).parts[:-1]
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level > len(folders):
            yield from [node.module.split(".")[0]] if node.module else [a.name for a in node.names]


def test_imports_point_only_downwards():
    upward = [
        f"{file.relative_to(SOURCE)} imports {part}"
        for file in SOURCE.rglob("*.py")
        for own in [file.relative_to(SOURCE).parts[0].removesuffix(".py")]
        for part in set(imported_parts(file)) - {own, "__version__"}
        if DEPTH[part] <= DEPTH[own]
    ]
    assert upward == []


def test_every_public_name_is_there_and_in_the_reference():
    reference = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")
    for name in spacy_perceptron_ner.__all__:
        assert getattr(spacy_perceptron_ner, name).__name__ == name
        assert f"`{name}" in reference


def test_importing_the_package_imports_nothing_heavy():
    script = "import sys, spacy_perceptron_ner; print({'spacy', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
