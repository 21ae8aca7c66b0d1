"""Lists of names as columns of the lexicon. Unlike a gazetteer, they cost nothing per token."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np

from spacy_perceptron_ner.features.lexicon import Classes, Lexicon
from spacy_perceptron_ner.features.spelling import FORM, LOWER, attributes_of
from spacy_perceptron_ner.storage import Fields, pack, pack_array, unpack, unpack_array

from .names import Names

_KINDS = (
    ("any_given", "given"),
    ("any_family", "family"),
    ("actor",),
    ("any_location", "town", "city", "country"),
    ("any_organisation", "research_body", "university", "brand", "company", "institution"),
    ("any_product", "any_software", "device", "software"),
    ("film", "work"),
)
# Where a word is in several, the first counts.
_WELL_KNOWN = (
    *("country", "given", "city", "company", "software", "device", "institution", "team"),
    *("family", "large_company", "work", "town"),
)
# listed: the kinds of name that a word is by itself. part: see `_parts`. known: the kind of
# well-known name that it is or begins.
_TEMPLATES = {
    "listed": ["listed[-1]", "listed[0]", "listed[1]", "listed[0] case[0]"],
    "part": ["part[-1]", "part[0]", "part[1]"],
    "known": ["known[-1]", "known[0]", "known[0] case[0]"],
}
_COUNT_BANDS, _SHARE_BANDS = (2, 8, 64), (0.6, 0.9)
_FIRST, _MIDDLE, _LAST, _WHOLE = range(4)


def _words(name: str) -> Iterator[tuple[str, int]]:
    """The words of a name, each with its place in it."""
    words = re.findall(r"[^\s-]+", name.removeprefix("the "))
    places = [_FIRST, *[_MIDDLE] * (len(words) - 2), _LAST] if len(words) > 1 else [_WHOLE]
    return ((word, place) for word, place in zip(words, places, strict=True) if word[0].isalpha())


def _describe(names: Names) -> tuple[list[str], Classes]:
    """Every spelling in the lists, and the classes that it shares with its other cases."""
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((len(_KINDS), 4), np.float32))
    spellings: set[str] = set()
    for kind, lists in enumerate(_KINDS):
        for name in {name for each in lists for name in names[each]}:
            for word, place in _words(name):
                counts[word.lower()][kind, place] += 1
                spellings.add(word)
    known: dict[str, int] = {}
    for is_whole in (True, False):
        for number, source in enumerate(_WELL_KNOWN):
            for word, place in (each for name in names[source] for each in _words(name)):
                if place == (_WHOLE if is_whole else _FIRST):
                    known.setdefault(word.lower(), 1 + 2 * number + is_whole)
    words = sorted(spellings)
    table = np.stack([counts[word.lower()] for word in words])
    listed = (table[:, :, _WHOLE] > 0) @ (1 << np.arange(len(_KINDS)))
    columns = [listed, _parts(table[:, :, :_WHOLE]), [known.get(it.lower(), 0) for it in words]]
    return words, np.array(columns, np.uint16)


def _parts(table: np.ndarray) -> np.ndarray:
    """Of which kind of longer name a word is mostly part, where in it, how often and how surely."""
    counts, words = table.sum(axis=2), np.arange(len(table))
    rates = counts / np.sqrt(counts.sum(axis=0) + 1)
    kind, total = rates.argmax(axis=1), counts.sum(axis=1)
    share = rates.max(axis=1) / np.maximum(rates.sum(axis=1), 1e-9)
    facts = kind, table[words, kind].argmax(axis=1), np.digitize(total, _COUNT_BANDS)
    shape = len(_KINDS), _WHOLE, len(_COUNT_BANDS) + 1, len(_SHARE_BANDS) + 1
    classes = 1 + np.ravel_multi_index((*facts, np.digitize(share, _SHARE_BANDS)), shape)
    return np.where(total > 0, classes, 0)


def with_names(lexicon: Lexicon, names: Names) -> Lexicon:
    """The lexicon with the columns for these lists, in place of any that it had."""
    fields: Fields = unpack("lexicon", lexicon.data, dict, "lexicon")
    others = [at for at, name in enumerate(lexicon.names) if name not in _TEMPLATES]
    classes = unpack_array(fields["classes"], np.uint16, None, None)[others, 1:]
    is_described = classes.any(axis=0)
    keys = unpack_array(fields["keys"], np.uint32, None)[is_described]

    words, columns = _describe(names)
    # A spelling may have an entry of its own, beside the folded one.
    spelled = [attributes_of(list(map(case, words)))[FORM] for case in (str, str.title, str.upper)]
    folded = attributes_of(words)[LOWER]
    new, firsts = np.unique(folded, return_index=True)
    is_new = ~np.isin(new, keys)
    # Like words go side by side, so that the file is smaller.
    keys = np.append(keys, new[is_new][np.lexsort(columns[:, firsts[is_new]])])
    added, order = np.zeros((len(columns), len(keys)), np.uint16), np.argsort(keys)
    for wanted in (*spelled, folded):
        rows = order[np.searchsorted(keys, wanted, sorter=order) % len(keys)]
        is_found = keys[rows] == wanted
        added[:, rows[is_found]] = columns[:, is_found]

    padded = np.pad(classes[:, is_described], ((0, 0), (0, is_new.sum())))
    templates = [it for it in lexicon.templates if it.split("[")[0] not in _TEMPLATES]
    fields |= {
        "names": [*(lexicon.names[at] for at in others), *_TEMPLATES],
        "templates": [*templates, *chain(*_TEMPLATES.values())],
        "keys": pack_array(keys),
        "classes": pack_array(np.pad(np.vstack([padded, added]), ((0, 0), (1, 0)))),
    }
    return Lexicon(pack("lexicon", fields))
