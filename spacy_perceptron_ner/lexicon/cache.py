"""The lexicon of a pipeline's word vectors, built once and kept in the user's cache folder."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

import numpy as np
from spacy.vocab import Vocab
from thinc.api import to_numpy

from ..errors import InputError
from ..features.lexicon import Lexicon
from ..files import write_file
from ..kernel import cache_folder
from .columns import assemble
from .kinds import Observations
from .sources import VECTORS, met_words, read_vectors

SIZE = 500_000
# Raise this when the same vectors should give another lexicon.
_RECIPE = 1


def lexicon_of(
    vocab: Vocab, name: str, words: Iterable[str] = (), observed: Observations | None = None
) -> Lexicon:
    """Errors call the vectors by `name`. Floret's list no words, so they describe `words` too.

    What a teacher was `observed` to say adds kinds.
    """
    table, (seen, answers) = vocab.vectors, observed or ([], [])
    met = [met_words(vocab, chain(words, seen))] if table.mode == "floret" else []
    listed = met[0].words if met else table.key2row
    digest = hashlib.sha256(repr((_RECIPE, table.minn, table.maxn, listed, seen)).encode())
    for array in (to_numpy(table.data), *answers):
        digest.update(np.ascontiguousarray(array).data)
    path = cache_folder("spacy-perceptron-ner") / f"{digest.hexdigest()[:32]}.lexicon"
    with suppress(OSError, InputError):  # Whatever is wrong with the file, building mends it.
        return Lexicon(path.read_bytes())
    lexicon = assemble({VECTORS: read_vectors(vocab, name, met)}, observed, SIZE, borrows=True)
    with suppress(OSError):
        write_file(path, [lexicon.data])
    return lexicon
