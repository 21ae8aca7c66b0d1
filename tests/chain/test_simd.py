"""The vector helpers against NumPy."""

import numba
import numpy as np
import pytest

from spacy_perceptron_ner.chain import simd
from spacy_perceptron_ner.chain.simd import LANES, load, store


@numba.njit
def apply_each(inputs, results):
    left, right = load(inputs, 0, 1), load(inputs, 1, 1)
    store(results, 0, 0, left + right)
    store(results, 1, 0, left - right)
    store(results, 2, 0, left * right)
    store(results, 3, 0, simd.maximum(left, right))
    store(results, 4, 0, simd.spread(left, 2))
    store(results, 5, 0, simd.splat(simd.largest(left)))
    store(results, 6, 0, simd.splat(simd.total(left)))


@numba.njit
def copy_row(source, target):
    store(target, 0, 0, load(source, 0, 0))


@numba.njit
def exponentiate(rows):
    for row in range(len(rows)):
        store(rows, row, 0, simd.exp(load(rows, row, 0)))


@numba.njit
def first_match(matrix, key):
    return simd.first_match(matrix, 0, 0, key)


def row_of(*values):
    return np.resize(np.float32(values), (1, LANES))


def test_arithmetic_on_unaligned_rows():
    inputs = np.random.default_rng(0).integers(-99, 99, (2, 1 + LANES)).astype(np.float32)
    results = np.zeros((7, LANES), np.float32)
    apply_each(inputs, results)
    left, right = inputs[:, 1:]
    expected = [left + right, left - right, left * right, np.maximum(left, right)]
    expected += [left[2::4].repeat(4), [left.max()] * LANES, [left.sum()] * LANES]
    np.testing.assert_array_equal(results, expected)


def test_maximum_gives_its_second_argument_where_either_is_nan():
    inputs, results = np.ones((2, 1 + LANES), np.float32), np.zeros((7, LANES), np.float32)
    inputs[0, 1] = inputs[1, 2] = np.nan
    apply_each(inputs, results)
    np.testing.assert_array_equal(results[3, :2], [1, np.nan])


def test_sixteen_bits_round_and_saturate():
    floats = row_of(0.4, 0.5, 1.5, -2.6, 32766.6, 4e4, -4e4, 1e30, -np.inf)
    shorts, back = np.zeros((1, LANES), np.int16), np.zeros_like(floats)
    copy_row(floats, shorts)
    copy_row(shorts, back)
    np.testing.assert_array_equal(back, np.round(floats).clip(-32767, 32767))


def test_exp_is_accurate_over_its_range():
    powers = np.linspace(-80, 0, 500 * LANES, dtype=np.float32).reshape(-1, LANES)
    expected = np.exp(powers.astype(np.float64))
    exponentiate(powers)
    np.testing.assert_allclose(powers, expected, rtol=1e-5)


def test_exp_is_zero_below_its_range():
    powers = row_of(-80.1, -1e30, -np.inf, np.nan)
    exponentiate(powers)
    assert not powers.any()


@pytest.mark.parametrize(("key", "slot"), [(5, 0), (2**32 - 1, 2), (0, 4), (9, 6), (8, 7), (1, 7)])
def test_first_match_searches_seven_slots(key, slot):
    bucket = np.uint32([[5, 6, 2**32 - 1, 5, 0, 0, 9, 8]])
    assert first_match(bucket, np.uint32(key)) == slot
