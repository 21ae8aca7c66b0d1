"""Vectors of 16 floats, or of 16 short integers, for use inside kernels.

LLVM lowers them to whatever the host has (AVX-512, AVX2, NEON), with the same results on each.
Numba's own vectoriser gives up on loops as short as one row of tag scores.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16

_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTS = ir.VectorType(_INT, LANES)
_SHORTS = ir.VectorType(ir.IntType(16), LANES)


class _VectorType(types.Type):
    def __init__(self, item: str) -> None:
        super().__init__(f"{item}x{LANES}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS if numba_type == _vector else _SHORTS)


_vector, _shorts = _VectorType("float32"), _VectorType("int16")


def _address(context: Any, builder: Any, signature: Any, arguments: Any, pointee: Any) -> Any:
    """Where `matrix[row, column]` lies, for the first three arguments of an intrinsic."""
    matrix_type = signature.args[0]
    matrix = context.make_array(matrix_type)(context, builder, arguments[0])
    row, column = arguments[1:3]
    if context.enable_boundscheck:
        last = builder.add(column, column.type(pointee.count - 1))
        cgutils.get_item_pointer(
            context, builder, matrix_type, matrix, [row, last], boundscheck=True
        )
    item = cgutils.get_item_pointer(context, builder, matrix_type, matrix, [row, column])
    return builder.bitcast(item, pointee.as_pointer())


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(lanes))


def _splat(builder: Any, value: Any, lanes: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, lanes)(None), value, _INT(0))
    return _shuffle(builder, first, [0] * lanes)


def _maximum(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _minimum(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", left, right), left, right)


def _constant(value: float) -> Any:
    return _FLOATS([value] * LANES)


def _round(builder: Any, vector: Any) -> Any:
    # Adding 1.5 * 2**23 pushes the fraction out of a float32.
    shift = _constant(1.5 * 2**23)
    return builder.fsub(builder.fadd(vector, shift), shift)


@intrinsic
def load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """`matrix[row, column : column + LANES]`, from float32 or int16."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        stored = _SHORTS if matrix.dtype == types.int16 else _FLOATS
        vector = builder.load(_address(context, builder, signature, arguments, stored), align=1)
        return builder.sitofp(vector, _FLOATS) if stored is _SHORTS else vector

    return _vector(matrix, types.intp, types.intp), generate


@intrinsic
def load_shorts(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """The same from int16, as short integers. They add in a sixth of the time, and saturate."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, _SHORTS), align=1)

    return _shorts(matrix, types.intp, types.intp), generate


@intrinsic
def store(_: Any, matrix: Any, row: Any, column: Any, vector: Any) -> Any:
    """The reverse of either load. From floats into int16 it rounds and saturates."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        value = arguments[3]
        if matrix.dtype == types.int16 and vector == _vector:
            value = _maximum(builder, _minimum(builder, value, _constant(32767)), _constant(-32767))
            value = builder.fptosi(_round(builder, value), _SHORTS)
        builder.store(value, _address(context, builder, signature, arguments, value.type), align=1)

    return types.void(matrix, types.intp, types.intp, vector), generate


@intrinsic
def prefetch(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Start fetching `matrix[row, column]` into the cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        byte = ir.IntType(8)
        address = _address(context, builder, signature, arguments, ir.VectorType(byte, 1))
        kind = ir.FunctionType(ir.VoidType(), [byte.as_pointer(), _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(address, kind.args[0]), _INT(0), _INT(3), _INT(1)])

    return types.void(matrix, types.intp, types.intp), generate


@intrinsic
def splat(_: Any, value: Any) -> Any:
    """The same value in every lane."""
    return _vector(types.float32), lambda _, builder, __, args: _splat(builder, args[0], LANES)


@intrinsic(prefer_literal=True)
def spread(_: Any, vector: Any, lane: Any) -> Any:
    """In each group of four lanes, copy the given one over the other three."""
    lanes = [index // 4 * 4 + lane.literal_value for index in range(LANES)]
    return _vector(_vector, lane), lambda _, builder, __, args: _shuffle(builder, args[0], lanes)


@intrinsic
def exp(_: Any, vector: Any) -> Any:
    """e to the power of each lane, for lanes up to 0. Below -80 the result is 0."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        # e**x = 2**whole * e**rest, with a small rest and a Taylor series for it.
        power = _maximum(builder, arguments[0], _constant(-80))
        whole = _round(builder, builder.fmul(power, _constant(1.4426950408889634)))
        rest = builder.fsub(power, builder.fmul(whole, _constant(0.6931471805599453)))
        series = _constant(1)
        for term in range(6, 0, -1):
            step = builder.fmul(rest, _constant(1 / term))
            series = builder.fadd(_constant(1), builder.fmul(series, step))
        exponent = builder.shl(builder.fptosi(whole, _INTS), _INTS([23] * LANES))
        result = builder.bitcast(builder.add(builder.bitcast(series, _INTS), exponent), _FLOATS)
        in_range = builder.fcmp_ordered(">=", arguments[0], _constant(-80))
        return builder.select(in_range, result, _constant(0))

    return _vector(_vector), generate


@intrinsic
def first_match(_: Any, matrix: Any, row: Any, column: Any, key: Any) -> Any:
    """Where `key` first stands among 7 uint32 items from `matrix[row, column]`, or else 7."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, ir.VectorType(_INT, 8))
        wanted = _splat(builder, arguments[3], 8)
        equal = builder.icmp_unsigned("==", builder.load(address, align=1), wanted)
        bits = builder.zext(builder.bitcast(equal, ir.IntType(8)), ir.IntType(64))
        return builder.cttz(builder.or_(bits, bits.type(0x80)), cgutils.true_bit)

    return types.int64(matrix, types.intp, types.intp, types.uint32), generate


@intrinsic
def lanes_above(_: Any, vector: Any, threshold: Any) -> Any:
    """A bit for each lane that is greater than the threshold."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        above = builder.fcmp_ordered(">", arguments[0], _splat(builder, arguments[1], LANES))
        return builder.zext(builder.bitcast(above, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(_vector, types.float32), generate


@intrinsic
def lowest_lane(_: Any, lanes: Any) -> Any:
    return types.int64(types.int64), lambda _, b, __, args: b.cttz(args[0], cgutils.true_bit)


def _add_saturating(builder: Any, left: Any, right: Any) -> Any:
    kind = ir.FunctionType(_SHORTS, [_SHORTS, _SHORTS])
    name = f"llvm.sadd.sat.v{LANES}i16"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [left, right])


def _lane_by_lane(combine: Callable[..., Any], kind: Any = _vector) -> Any:
    @intrinsic
    def operation(_: Any, left: Any, right: Any) -> Any:
        return kind(kind, kind), lambda _, builder, __, args: combine(builder, *args)

    return operation


def _across_lanes(combine: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0]
        for half in (8, 4, 2, 1):
            partners = _shuffle(builder, vector, [lane ^ half for lane in range(LANES)])
            vector = combine(builder, vector, partners)
        return builder.extract_element(vector, _INT(0))

    @intrinsic
    def reduction(_: Any, vector: Any) -> Any:
        return types.float32(_vector), generate

    return reduction


def _define_operator(symbol: Callable[..., Any], combine: Callable[..., Any]) -> None:
    operation = _lane_by_lane(combine)

    @overload(symbol)
    def for_vectors(left, right):  # type: ignore[no-untyped-def]  # Numba compares annotations.
        if left == right == _vector:
            return lambda left, right: operation(left, right)


# Where either lane is NaN, `maximum` gives its second argument.
maximum = _lane_by_lane(_maximum)
largest = _across_lanes(_maximum)
total = _across_lanes(ir.IRBuilder.fadd)
add_shorts = _lane_by_lane(_add_saturating, _shorts)
_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.iadd, ir.IRBuilder.fadd)
_define_operator(operator.sub, ir.IRBuilder.fsub)
_define_operator(operator.mul, ir.IRBuilder.fmul)
