"""The English model that comes with the package.

Its file names the lexicon by a checksum, because the package has that already.
"""

import hashlib
from functools import cache, partial

from ..storage import Fields, pack, require, unpack
from ..training.blank import DATA
from .snapshot import Snapshot

LANGUAGE = "en"
# Known without reading the model, which a pipeline that is about to be trained never needs.
LABELS = (
    *("CARDINAL", "DATE", "EVENT", "FAC", "GPE", "LANGUAGE", "LAW", "LOC", "MONEY", "NORP"),
    *("ORDINAL", "ORG", "PERCENT", "PERSON", "PRODUCT", "QUANTITY", "TIME", "WORK_OF_ART"),
)

_KIND = "bundled-model"


def to_bytes(snapshot: Snapshot) -> bytes:
    fields = snapshot.to_fields()
    return pack(_KIND, fields | {"lexicon": hashlib.sha256(fields["lexicon"]).digest()})


def from_bytes(data: bytes, lexicon: bytes, source: object) -> Snapshot:
    return unpack(_KIND, data, partial(_with_lexicon, lexicon), source)


def _with_lexicon(lexicon: bytes, fields: Fields) -> Snapshot:
    is_paired = fields["lexicon"] == hashlib.sha256(lexicon).digest()
    require(is_paired, "it was built with another lexicon")
    return Snapshot.from_fields(fields | {"lexicon": lexicon})


@cache
def _shared() -> Snapshot:
    model, lexicon = DATA / f"{LANGUAGE}.model", DATA / f"{LANGUAGE}.lexicon"
    return from_bytes(model.read_bytes(), lexicon.read_bytes(), model)


def snapshot() -> Snapshot:
    """The weights are read once and shared. Each snapshot has its own cache of words."""
    return Snapshot(lambda: _shared().model, lambda: _shared().temperature)
