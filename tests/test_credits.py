"""The licence and sources of the English data go wherever that data goes."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import spacy
from spacy.cli.package import package

from spacy_perceptron_ner import load, train
from spacy_perceptron_ner.model.bundled import CREDITS

ROOT = Path(__file__).parent.parent


def wheel_of(source):
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    return zipfile.ZipFile(next(source.glob("dist/*.whl")))


def credited_in(wheel):
    return [name for name in wheel.namelist() if wheel.read(name) == CREDITS.read_bytes()]


def test_our_wheel_has_them_beside_the_data_and_among_its_licences(tmp_path):
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    source = "spacy_perceptron_ner"
    shutil.copytree(ROOT / source, tmp_path / source, ignore=shutil.ignore_patterns("__pycache__"))
    places = credited_in(wheel_of(tmp_path))
    assert f"{source}/data/LICENSES_SOURCES" in places
    assert any(".dist-info/" in place for place in places)
    assert "CC BY-SA 4.0" in CREDITS.read_text("utf-8")


def test_a_packaged_english_pipeline_has_them(tmp_path):
    load().to_disk(tmp_path / "first")
    spacy.load(tmp_path / "first").to_disk(tmp_path / "again")
    package(tmp_path / "again", tmp_path, create_sdist=False)
    assert credited_in(wheel_of(tmp_path / "en_pipeline-0.0.0"))


@pytest.mark.parametrize(
    ("settings", "is_credited"),
    [({}, True), ({"lexicon": False}, False), ({"pretrained": True}, True)],
)
def test_a_trained_pipeline_has_them_if_it_holds_the_data(marked, tmp_path, settings, is_credited):
    train(marked("[PER Oda] left"), epochs=1, output=tmp_path, **settings)
    assert (tmp_path / "perceptron_ner" / CREDITS.name).exists() == is_credited
