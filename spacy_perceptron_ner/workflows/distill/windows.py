"""From a Doc to the windows of word pieces that a transformer reads, and from its tags back."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from spacy.tokens import Doc

from ...corpus.docs import entities_of, sentence_starts_of, strings_of, unknown_tokens
from ...corpus.tags import O_TAG, Entity, Notation, decode, encode
from ...training.gold import ANNOTATED_LABELS

# Gives the numbers of each word's pieces.
SplitWords = Callable[[list[str]], Sequence[Sequence[int]]]

# The rest of a longer word, such as an address, says nothing more about its tag.
_MOST_PIECES = 16
# Where a sentence has to be cut, this share of a window on each side is only context.
_MARGIN_SHARE = 8


class Window(NamedTuple):
    """What the transformer reads at once. A word's tag is that of its first piece."""

    pieces: list[int]
    tokens: list[int]  # The Doc's tokens that get their tags here.
    firsts: list[int]  # The place of each one's first piece.


def windows_of(doc: Doc, split_words: SplitWords, size: int, *, packed: bool) -> Iterator[Window]:
    """Windows of up to `size` pieces: one for each sentence, or `packed` with as many as fit.

    White space, and any other token without pieces, gets no tag.
    """
    texts = strings_of(doc, "ORTH")
    kinds = [text for text in dict.fromkeys(texts) if not text.isspace()]
    pieces_of = dict(zip(kinds, split_words(kinds) if kinds else (), strict=True))
    tokens = [i for i, text in enumerate(texts) if pieces_of.get(text)]
    words = [pieces_of[texts[i]][: min(_MOST_PIECES, size // 2)] for i in tokens]
    offsets = [0, *accumulate(map(len, words))]
    edges = [0, *(bisect_left(tokens, start) for start in sentence_starts_of(doc)), len(tokens)]
    for read, tagged in _stretches(offsets, edges, size, packed):
        yield Window(
            list(chain.from_iterable(words[read])),
            tokens[tagged],
            [offset - offsets[read.start] for offset in offsets[tagged]],
        )


def _stretches(
    offsets: list[int], edges: list[int], size: int, packed: bool
) -> Iterator[tuple[slice, slice]]:
    """The words that each window reads, and those that it tags. `edges` lie between sentences."""
    margin, start, is_cut = size // _MARGIN_SHARE, 0, False
    while start < edges[-1]:
        first = bisect_left(offsets, offsets[start] - margin) if is_cut else start
        last = bisect_right(offsets, offsets[first] + size) - 1
        if not packed:
            last = min(last, edges[bisect_right(edges, start)])
        edge = edges[bisect_right(edges, last) - 1]
        if is_cut := edge <= start:
            end = max(bisect_right(offsets, offsets[last] - margin) - 1, start + 1)
        else:
            end = last = edge
        yield slice(first, last), slice(start, end)
        start = end


def batches_of(windows: Sequence[Window], size: int) -> Iterator[list[int]]:
    """The windows' positions, in batches of like length that fill up to `size` with padding."""
    order = sorted(range(len(windows)), key=lambda i: -len(windows[i].pieces))
    start = 0
    while start < len(order):
        count = max(size // len(windows[order[start]].pieces), 1)
        yield order[start : start + count]
        start += count


def entities_from(doc: Doc, tags: dict[int, str], notation: Notation) -> list[Entity]:
    """From the tags of tokens, in order. No entity crosses an empty line or a tab."""
    tokens, texts = list(tags), strings_of(doc, "ORTH")
    breaks = {
        bisect_left(tokens, i)
        for i, text in enumerate(texts)
        if text.isspace() and ("\t" in text or text.count("\n") > 1)
    }
    # Some models have tags for padding or for later pieces, such as "[PAD]" and "X".
    parsed = [notation[tag] if notation.reads(tag) else None for tag in tags.values()]
    return [
        Entity(tokens[start], tokens[end - 1] + 1, label)
        for start, end, label in decode(parsed, breaks)
    ]


def gold_tags(gold: Doc, labels: set[str]) -> list[str | None]:
    """Each token's IOB2 tag, or None where the annotation does not say."""
    tags: list[str | None] = list(encode(entities_of(gold), len(gold)))
    for token in unknown_tokens(gold):
        tags[token] = None
    if labels.issubset(gold.user_data.get(ANNOTATED_LABELS, labels)):
        return tags
    return [None if tag == O_TAG else tag for tag in tags]
