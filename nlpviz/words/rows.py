"""A row of a matrix as one value inside numba, so that it stays in the processor's registers.

With these, a kernel says `put(V, i, v + g * u)` and gets a few vector instructions, where NumPy's
spelling would allocate two arrays. A row is cut into blocks of 16 numbers, a cache line each. How
many is part of its type, so numba compiles and caches one kernel for each width.
"""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

LANES = 16
NUMBER, INDEX = ir.FloatType(), ir.IntType(32)
BLOCK = ir.VectorType(NUMBER, LANES)
FAST = ("fast",)  # sums may be reordered and fused with products


def padded(count: int, dim: int) -> NDArray[np.float32]:
    """`count` rows of zeros, each of whole blocks and starting on a cache line."""
    size = count * (dim + -dim % LANES)
    spare = np.zeros(size + LANES, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + size].reshape(count, -1)


def width(matrix: NDArray[np.float32]) -> tuple[int, ...]:
    """One entry for each block in a row: a tuple's length is known when numba compiles."""
    return (0,) * (matrix.shape[1] // LANES)


class Row(types.Type):
    def __init__(self, blocks: int) -> None:
        self.blocks = ir.ArrayType(BLOCK, blocks)
        super().__init__(f"Row{blocks}")


register_model(Row)(lambda manager, row: models.PrimitiveModel(manager, row, row.blocks))


def _places(context: Any, builder: Any, signature: Any, values: Any, blocks: int) -> list[Any]:
    """The address of each block of row values[1] in the contiguous matrix values[0]."""
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    i = context.cast(builder, values[1], signature.args[1], types.intp)
    row = builder.gep(builder.bitcast(data, BLOCK.as_pointer()), [builder.mul(i, i.type(blocks))])
    return [builder.gep(row, [INDEX(block)]) for block in range(blocks)]


def _pairs(builder: Any, rows: Any) -> Iterable[tuple[Any, ...]]:
    return zip(*(cgutils.unpack_tuple(builder, row) for row in rows), strict=True)


@intrinsic
def get(_: Any, matrix: Any, i: Any, d: Any) -> Any:
    """matrix[i]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        places = _places(context, builder, signature, values, len(d))
        return cgutils.pack_array(builder, [builder.load(at, align=4) for at in places])

    return Row(len(d))(matrix, i, d), emit


@intrinsic
def put(_: Any, matrix: Any, i: Any, row: Any) -> Any:
    """matrix[i] = row."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        places = _places(context, builder, signature, values, row.blocks.count)
        for block, at in zip(cgutils.unpack_tuple(builder, values[2]), places, strict=True):
            builder.store(block, at, align=4)

    return types.void(matrix, i, row), emit


@intrinsic
def prefetch(_: Any, matrix: Any, i: Any, d: Any) -> Any:
    """Start fetching matrix[i] into the cache, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [BLOCK.as_pointer(), INDEX, INDEX, INDEX])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for at in _places(context, builder, signature, values, len(d)):
            builder.call(fetch, [at, INDEX(0), INDEX(3), INDEX(1)])  # to read, keep close, data

    return types.void(matrix, i, d), emit


@intrinsic
def zeros(_: Any, d: Any) -> Any:
    """A row of zeros."""
    row = Row(len(d))
    return row(d), lambda *_: row.blocks(None)


@intrinsic
def dot(_: Any, u: Any, v: Any) -> Any:
    """u · v."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = [builder.fmul(a, b, flags=FAST) for a, b in _pairs(builder, values)]
        lanes = reduce(lambda a, b: builder.fadd(a, b, flags=FAST), products)
        kind = ir.FunctionType(NUMBER, [NUMBER, BLOCK])
        name = f"llvm.vector.reduce.fadd.v{LANES}f32"
        total = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(total, [NUMBER(0), lanes], fastmath=FAST)

    return types.float32(u, v), emit


@type_callable(operator.add)
@type_callable(operator.iadd)
def _sum_type(_: Any) -> Callable[[Any, Any], Any]:
    return lambda u, v: u if isinstance(u, Row) and u == v else None


@lower_builtin(operator.add, Row, Row)
@lower_builtin(operator.iadd, Row, Row)
def _sum(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    sums = [builder.fadd(a, b, flags=FAST) for a, b in _pairs(builder, values)]
    return cgutils.pack_array(builder, sums)


@type_callable(operator.mul)
def _scaled_type(_: Any) -> Callable[[Any, Any], Any]:
    return lambda g, u: u if isinstance(u, Row) and isinstance(g, types.Float) else None


@lower_builtin(operator.mul, types.Float, Row)
def _scaled(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    g = context.cast(builder, values[0], signature.args[0], types.float32)
    first = builder.insert_element(BLOCK(None), g, INDEX(0))
    spread = builder.shuffle_vector(first, first, ir.VectorType(INDEX, LANES)(None))
    blocks = cgutils.unpack_tuple(builder, values[1])
    return cgutils.pack_array(builder, [builder.fmul(spread, b, flags=FAST) for b in blocks])
