"""The hash table against a dict."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_perceptron_ner.chain.index import KeyIndex

# Keys that share their low bits overflow a bucket; those of the last bucket wrap around. Empty
# slots hold 0, and a full bucket's count is 7.
KEYS = st.one_of(
    st.integers(0, 2**32 - 1),
    st.integers(0, 8),
    st.integers(0, 40).map(lambda high: high << 20),
    st.integers(0, 40).map(lambda high: high << 20 | 0xFFFFF),
)


@given(st.lists(st.lists(KEYS, max_size=60), max_size=6), st.lists(KEYS))
def test_rows_count_up_in_order_of_insertion(batches, others):
    index, rows = KeyIndex(), {}
    for batch in batches:
        expected = [rows.setdefault(key, len(rows) + 1) for key in batch]
        assert index.add(np.uint32(batch)).tolist() == expected
    asked = [*rows, *others]
    assert index.find(np.uint32(asked)).tolist() == [rows.get(key, 0) for key in asked]
    assert index.keys[1 : index.size].tolist() == list(rows)


def test_overflow_from_the_last_bucket_wraps_around():
    keys = np.arange(100, dtype=np.uint32) << 20 | 0xFFFFF
    assert KeyIndex(keys[:60]).find(keys).tolist() == [*range(1, 61), *[0] * 40]


def test_a_copy_is_independent():
    index = KeyIndex(np.uint32([10, 20]))
    twin = index.copy()
    twin.add(np.uint32([30]))
    assert index.find(np.uint32([20, 30])).tolist() == [2, 0]
    assert twin.find(np.uint32([20, 30])).tolist() == [2, 3]
