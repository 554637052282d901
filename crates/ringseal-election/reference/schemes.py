"""The two ring signatures in whose elections a box can be checked here."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import clsag

sys.path.append(str(Path(__file__).resolve().parents[2] / "ringseal-lattice" / "reference"))
import model as lattice

Keys = tuple[bytes, ...]


@dataclass(frozen=True)
class Scheme:
    key_bytes: int
    is_key: Callable[[bytes], bool]
    ring_digest: Callable[[Keys], bytes]
    proof_bytes: Callable[[int], int]
    verify: Callable[[Keys, bytes, bytes, bytes], bytes | None]
    """From the ring, the scope, the message digest and the proof, the link tag if it holds."""


def is_lattice_key(key: bytes) -> bool:
    try:
        lattice.leaves([key])
    except ValueError:
        return False
    return True


@lru_cache(256)
def verify_lattice(ring: Keys, scope: bytes, message: bytes, proof: bytes) -> bytes | None:
    try:
        return lattice.verify(list(ring), scope, message, proof)
    except lattice.Refused:
        return None


LATTICE = Scheme(
    512,
    is_lattice_key,
    lambda ring: lattice.ring_digest(list(ring)),
    lambda members: lattice.proof_bytes(lattice.Shape.of(members)),
    verify_lattice,
)
CLSAG = Scheme(32, clsag.is_point, clsag.ring_digest, clsag.proof_bytes, lru_cache(256)(clsag.verify))

BY_NUMBER_AND_DIMENSION = {(1, 0): LATTICE, (2, 1): CLSAG}
