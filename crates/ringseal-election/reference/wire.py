"""The notation of docs/spec/election-formats.md: numbers, texts, lists, hashes and a file's first bytes."""

import base64
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from blake3 import blake3

Item = TypeVar("Item")

MAGIC = bytes.fromhex("8952534c0d0a1a0a")
ELECTION, BALLOT, BOX, TRUSTEE_SECRET, RELEASE, COMPLAINT = 9, 10, 11, 13, 15, 16
ARMOUR = re.compile(rb"-----BEGIN RINGSEAL ([A-Z ]+)-----([A-Za-z0-9+/=\s]*)-----END RINGSEAL \1-----")


class Refused(Exception):
    """Its text is the rule that a file breaks."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Refused(complaint)


def derive(context: str, data: bytes, size: int = 32) -> bytes:
    return blake3(data, derive_key_context=context).digest(size)


def h1(name: str, data: bytes, size: int = 32) -> bytes:
    return derive(f"ringseal-1 election {name}", data, size)


def h2(name: str, data: bytes, size: int = 32) -> bytes:
    return derive(f"ringseal-2 election {name}", data, size)


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def encode(value: int, size: int = 4) -> bytes:
    return value.to_bytes(size, "little")


def listed(items: Sequence[bytes]) -> bytes:
    return encode(len(items)) + b"".join(items)


def pieces(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def ascending(items: Sequence[Any]) -> bool:
    return all(a < b for a, b in pairwise(items))


def preamble(kind: int, version: int) -> bytes:
    return MAGIC + bytes([kind, version])


def binary(file: bytes) -> bytes:
    """Takes off the armour, if there is one. It must be as the command wrote it, not quoted in a mail."""
    block = None if file.startswith(MAGIC) else ARMOUR.search(file)
    if block is None:
        return file
    try:
        data = base64.b64decode(block[2])
    except ValueError:
        raise Refused("the armour is damaged") from None
    require(derive("ringseal-1 armor checksum", data[:-8], 8) == data[-8:], "the armour is damaged")
    return data[:-8]


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    @staticmethod
    def of(file: bytes, kind: int, version: int) -> "Reader":
        reader = Reader(binary(file))
        require(reader.take(10) == preamble(kind, version), f"a file is not of kind {kind} and version {version}")
        return reader

    def take(self, size: int) -> bytes:
        require(self.at + size <= len(self.data), "a file ends too soon")
        self.at += size
        return self.data[self.at - size : self.at]

    def number(self, size: int = 4) -> int:
        return number(self.take(size))

    def sized(self) -> bytes:
        return self.take(self.number())

    def text(self) -> str:
        try:
            return self.sized().decode()
        except UnicodeDecodeError:
            raise Refused("a text is not UTF-8") from None

    def each(self, item: Callable[[], Item]) -> list[Item]:
        return [item() for _ in range(self.number())]

    def since(self, start: int) -> bytes:
        return self.data[start : self.at]

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.at)

    def has_more(self) -> bool:
        return self.at < len(self.data)

    def end(self) -> None:
        require(not self.has_more(), "bytes follow a file's last field")
