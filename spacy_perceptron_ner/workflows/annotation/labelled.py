"""Which texts a pipeline has learned from, kept as hashes in its vocabulary's lookups."""

from collections.abc import Iterable
from hashlib import blake2b
from unicodedata import normalize

from spacy.language import Language

_TABLE, _KEY = "perceptron_ner_labelled", "fingerprints"
_BYTES = 8


def fingerprint(text: str) -> bytes:
    """Copies may differ in white space, of which a column file keeps nothing, and in their form."""
    squeezed = "".join(normalize("NFKC", text).casefold().split())
    return blake2b(squeezed.encode(errors="replace"), digest_size=_BYTES).digest()


def labelled_in(nlp: Language) -> set[bytes]:
    joined = nlp.vocab.lookups.get_table(_TABLE, {}).get(_KEY, b"")
    return {joined[start : start + _BYTES] for start in range(0, len(joined), _BYTES)}


def remember(nlp: Language, texts: Iterable[str]) -> None:
    known, lookups = labelled_in(nlp).union(map(fingerprint, texts)), nlp.vocab.lookups
    table = lookups.get_table(_TABLE) if lookups.has_table(_TABLE) else lookups.add_table(_TABLE)
    table[_KEY] = b"".join(sorted(known))
