"""Sets of squares as 64-bit integers (bitboards), and the random numbers of `seeds`.

Everything is an int64, since numba turns uint64 mixed with a plain integer into a float. Signed overflow
is undefined in numba, so the arithmetic that must wrap is written as LLVM instructions.
"""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from venables.classic.kernel.jit import inlined
from venables.classic.kernel.layout import signed
from venables.common.runs import seeds


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, a: Any) -> Any:
        return types.int64(types.int64), lambda _context, builder, _signature, values: emit(builder, *values)

    return cast(Callable[[int], int], intrinsic(typed))


def _binary(instruction: str) -> Callable[[int, int], int]:
    def typed(context: Any, a: Any, b: Any) -> Any:
        signature = types.int64(types.int64, types.int64)
        return signature, lambda _context, builder, _signature, values: getattr(builder, instruction)(*values)

    return cast(Callable[[int, int], int], intrinsic(typed))


count = _unary(lambda builder, bits: builder.ctpop(bits))
lowest = _unary(lambda builder, bits: builder.cttz(bits, cgutils.true_bit))
bit_length = _unary(lambda builder, bits: builder.sub(bits.type(64), builder.ctlz(bits, cgutils.false_bit)))
without_lowest = _unary(lambda builder, bits: builder.and_(bits, builder.sub(bits, bits.type(1))))
plus, times, shifted_right = _binary("add"), _binary("mul"), _binary("lshr")

GOLDEN = signed(seeds.GOLDEN)
_FIRST_MULTIPLIER, _SECOND_MULTIPLIER = map(signed, seeds.MULTIPLIERS)


@inlined
def mix(value: int) -> int:
    value = times(value ^ shifted_right(value, 30), _FIRST_MULTIPLIER)
    value = times(value ^ shifted_right(value, 27), _SECOND_MULTIPLIER)
    return value ^ shifted_right(value, 31)


@inlined
def stream_start(seed: int, index: int, purpose: int) -> int:
    state = mix(plus(GOLDEN, seed))
    state = mix(plus(plus(state, GOLDEN), index))
    return mix(plus(plus(state, GOLDEN), purpose))


@inlined
def below(draw: int, limit: int) -> int:
    return shifted_right(shifted_right(draw, 32) * limit, 32)


_NOT_FILE_A, _NOT_FILE_H = ~0x0101010101010101, 0x7F7F7F7F7F7F7F7F


@inlined
def spread(squares: int) -> int:
    """The squares, and those that share a side with one."""
    sideways = squares << 1 & _NOT_FILE_A | shifted_right(squares, 1) & _NOT_FILE_H
    return squares | squares << 8 | shifted_right(squares, 8) | sideways
