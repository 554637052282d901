"""GF(2^128), with each coefficient in a byte of its own, so that Python's product of integers does the work."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import xor

BYTES = [bytes(byte >> i & 1 for i in range(8)) for byte in range(256)]
LOW, BOTH = (int.from_bytes(b"\1" * count, "little") for count in (128, 256))


def element(data: bytes) -> int:
    """Bit i of `data` is the coefficient of x^i."""
    return int.from_bytes(b"".join(BYTES[byte] for byte in data), "little")


def encode(a: int) -> bytes:
    return sum(bit << i for i, bit in enumerate(a.to_bytes(128, "little"))).to_bytes(16, "little")


X = element(b"\2")
X_128, X_64 = element(b"\x87"), element(b"\x1b")


def mul(a: int, b: int) -> int:
    product = a * b & BOTH
    while high := product >> 8 * 128:
        product = product & LOW ^ high * X_128 & BOTH
    return product


def mul_64(a: int, b: int) -> int:
    """The product in GF(2^64)."""
    product = a * b & BOTH
    while high := product >> 8 * 64:
        product ^= high << 8 * 64 ^ high * X_64 & BOTH
    return product


def power(a: int, exponent: int) -> int:
    result = 1
    for digit in f"{exponent:b}":
        result = mul(mul(result, result), a if digit == "1" else 1)
    return result


def total(terms: Iterable[int]) -> int:
    return reduce(xor, terms, 0)


def horner(terms: Iterable[int], point: int) -> int:
    """The first term gets the highest power."""
    return reduce(lambda value, term: mul(value, point) ^ term, terms, 0)


def pack(bits: list[int]) -> int:
    """The sum of x^i times bits[i]."""
    return horner(reversed(bits), X)


ALPHA = element(bytes.fromhex("0dce6055ace83fa11c9a97a955853d05"))


@cache
def conjugate(byte: int, j: int) -> int:
    """A byte of Rijndael's field, raised to 2^j."""
    return power(horner((byte >> i & 1 for i in reversed(range(8))), ALPHA), 2**j)
