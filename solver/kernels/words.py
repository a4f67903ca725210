"""Unsigned words of 64 and 256 bits, so that one line solver serves short and long lines.

LLVM has integers of any width and numba does not; this file hands them over. A word is
stored as one or four 64-bit parts, the lowest first.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

PART = ir.IntType(64)


class Word(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(name=f"Word{bits}")


@register_model(Word)
class WordModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, word: Word) -> None:
        super().__init__(manager, word, ir.IntType(word.bits))


def _define_operator(operation: Callable[..., Any], instruction: str, right_type: type) -> None:
    def typer(left: Any, right: Any) -> Word | None:
        return left if isinstance(left, Word) and isinstance(right, right_type) else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = values
        return getattr(builder, instruction)(left, builder.zext(right, left.type))

    type_callable(operation)(lambda context: typer)
    lower_builtin(operation, Word, right_type)(generate)


_define_operator(operator.and_, "and_", Word)
_define_operator(operator.or_, "or_", Word)
_define_operator(operator.xor, "xor", Word)
_define_operator(operator.add, "add", Word)
_define_operator(operator.lshift, "shl", types.Integer)
_define_operator(operator.rshift, "lshr", types.Integer)


def _one(bits: int) -> Any:
    def one(typing_context: Any) -> Any:
        return Word(bits)(), lambda *_: ir.IntType(bits)(1)

    return intrinsic(one)


narrow_one = _one(64)
wide_one = _one(256)


def _address(context: Any, builder: Any, signature: Any, values: Any, word: Word) -> Any:
    parts = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(parts, [values[1]]), ir.IntType(word.bits).as_pointer())


def _load(typing_context: Any, parts: Any, index: Any, like: Word) -> Any:
    """The word that starts at `parts[index]`, as wide as `like`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, like), align=8)

    return like(parts, types.int64, like), generate


def _store(typing_context: Any, parts: Any, index: Any, word: Word) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values, word), align=8)
        return context.get_dummy_value()

    return types.none(parts, types.int64, word), generate


def _is_zero(typing_context: Any, word: Word) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.icmp_unsigned("==", values[0], values[0].type(0))

    return types.boolean(word), generate


def _is_wide(typing_context: Any, word: Word) -> Any:
    return types.boolean(word), lambda *_: ir.IntType(1)(word.bits > PART.width)


def _lowest_bit(typing_context: Any, part: Any) -> Any:
    """The position of the lowest set bit of an ordinary integer: 0b10100 gives 2."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), generate


load = intrinsic(_load)
store = intrinsic(_store)
is_zero = intrinsic(_is_zero)
is_wide = intrinsic(_is_wide)
lowest_bit = intrinsic(_lowest_bit)
