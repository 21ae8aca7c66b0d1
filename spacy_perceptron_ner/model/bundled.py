"""The English model and the lexicons that come with the package.

The model's file names the lexicon by a checksum, because the package has that already.
"""

import hashlib
from functools import cache, partial

from ..features.lexicon import Lexicon
from ..files import DATA
from ..storage import Fields, pack, require, unpack
from .model import Model

CREDITS = DATA / "LICENSES_SOURCES"
LANGUAGE, MULTILINGUAL = "en", "xx"
# Known without reading the model, which a pipeline that is about to be trained never needs.
LABELS = (
    *("CARDINAL", "DATE", "EVENT", "FAC", "GPE", "LANGUAGE", "LAW", "LOC", "MONEY", "NORP"),
    *("ORDINAL", "ORG", "PERCENT", "PERSON", "PRODUCT", "QUANTITY", "TIME", "WORK_OF_ART"),
)

_KIND = "bundled-model"
# Saved models still hold these, under the same licence. Each is the start of a SHA-256.
_EARLIER_LEXICONS = ("63dfec87519dab8e",)


def to_bytes(model: Model) -> bytes:
    fields = model.to_fields()
    return pack(_KIND, fields | {"lexicon": hashlib.sha256(fields["lexicon"]).digest()})


def from_bytes(data: bytes, lexicon: bytes, source: object) -> Model:
    return unpack(_KIND, data, partial(_with_lexicon, lexicon), source)


def _with_lexicon(lexicon: bytes, fields: Fields) -> Model:
    is_paired = fields["lexicon"] == hashlib.sha256(lexicon).digest()
    require(is_paired, "it was built with another lexicon")
    return Model.from_fields(fields | {"lexicon": lexicon})


def is_part_of(model: Model) -> bool:
    """Whether a model holds a bundled lexicon, as any that has the English weights does."""
    own = model.features.lexicon
    if own and hashlib.sha256(own.data).hexdigest().startswith(_EARLIER_LEXICONS):
        return True
    return own is not None and any(own.holds(path.read_bytes()) for path in DATA.glob("*.lexicon"))


def lexicon(language: str) -> Lexicon:
    """English has a lexicon of its own, and all other languages share one."""
    return _lexicon(LANGUAGE if language == LANGUAGE else MULTILINGUAL)


@cache
def _lexicon(name: str) -> Lexicon:
    path = DATA / f"{name}.lexicon"
    return Lexicon(path.read_bytes(), path)


@cache
def model() -> Model:
    path = DATA / f"{LANGUAGE}.model"
    return from_bytes(path.read_bytes(), path.with_suffix(".lexicon").read_bytes(), path)
