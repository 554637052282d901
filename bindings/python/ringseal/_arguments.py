"""From what a caller may pass to what the native half takes."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, Protocol, TypeAlias, TypeVar

from . import _native

T = TypeVar("T")


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


Data: TypeAlias = bytes | bytearray | memoryview | str | BinaryFile
"""A file or a message: bytes, a text (as UTF-8, and never a path), or an open binary file."""

Named: TypeAlias = Mapping[str, T] | Iterable[tuple[str, T]]
"""Values by name: a mapping, or pairs."""

Format: TypeAlias = Literal["json", "binary", "armor"]
LinkBy: TypeAlias = Literal["ring", "scope", "key", "message", "none"]
Reader: TypeAlias = bytes | Callable[[int], bytes]


def reader(data: Data) -> Reader:
    if isinstance(data, str):
        return data.encode()
    if isinstance(data, bytes | bytearray | memoryview):
        # Only what cannot change is safe to read without the GIL.
        return bytes(data)
    if not hasattr(data, "read"):
        raise TypeError(f"expected bytes, a str or an open binary file, not {type(data).__name__}")
    return data.read


def pairs(named: Named[T]) -> Iterable[tuple[str, T]]:
    return named.items() if isinstance(named, Mapping) else named


def files(named: Named[Data]) -> _native.Files:
    every = _native.Files()
    for name, file in pairs(named):
        every.add(name, reader(file), None)
    return every


def expect(value: T, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}")
    return value


def encoded(passphrase: str | None) -> bytes | None:
    # An encoding error would hold the passphrase, so the library is left to refuse it.
    return None if passphrase is None else expect(passphrase, str).encode(errors="surrogatepass")


def options(**given: object) -> str:
    return json.dumps(given)
