"""spaCy's own components, trained as `spacy init config` recommends."""

from pathlib import Path

import srsly
from spacy.cli.init_config import init_config
from spacy.tokens import Doc, DocBin
from thinc.api import Config

from .measure import Cost, run_python

EPOCHS = {"efficiency": 15, "accuracy": 10}
# Those that our lexicons are made from.
VECTORS = {"en": "en_core_web_lg", "es": "es_core_news_md"}


def trained(
    train: list[Doc], dev: list[Doc], folder: Path, optimize: str = "efficiency"
) -> tuple[Path, Cost]:
    """`ner`, to which "accuracy" adds word vectors."""
    lang = train[0].lang_
    config = init_config(lang=lang, pipeline=["ner"], optimize=optimize, silent=True)
    if optimize == "accuracy":
        config["paths"]["vectors"] = VECTORS[lang]
    config["training"]["max_epochs"] = EPOCHS[optimize]
    return trained_by(config, train, dev, folder)


def trained_by(config: Config, train: list[Doc], dev: list[Doc], folder: Path) -> tuple[Path, Cost]:
    """Train for all of the config's epochs into `folder`, unless an earlier run did."""
    record = folder / "cost.json"
    if not record.exists():
        folder.mkdir(parents=True, exist_ok=True)
        config["training"].update(max_steps=0, patience=0)
        for name, docs in (("train", train), ("dev", dev)):
            config["paths"][name] = str(folder / f"{name}.spacy")
            DocBin(docs=docs).to_disk(config["paths"][name])
        config.to_disk(folder / "config.cfg")
        cost = run_python("-m", "spacy", "train", folder / "config.cfg", "--output", folder)
        srsly.write_json(record, cost._asdict())
    return folder / "model-best", Cost(**srsly.read_json(record))
