"""X-Wing, Shamir's sharing, and the envelopes and sealed marks that are made of them."""

import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache, reduce

from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey, MLKEM768PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from kyber_py.ml_kem import ML_KEM_768

from wire import Reader, h1, pieces

PUBLIC_KEY, CIPHERTEXT, ENVELOPE = 1216, 1120, 1152
Secrets = dict[int, bytes]
"""Decapsulation keys, by their trustees' numbers from 1."""


def xor(a: bytes, b: bytes) -> bytes:
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


def expand(secret: bytes) -> tuple[MLKEM768PrivateKey, X25519PrivateKey]:
    seeds = hashlib.shake_256(secret).digest(96)
    return MLKEM768PrivateKey.from_seed_bytes(seeds[:64]), X25519PrivateKey.from_private_bytes(seeds[64:])


def public_key(secret: bytes) -> bytes:
    lattice, curve = expand(secret)
    return lattice.public_key().public_bytes_raw() + curve.public_key().public_bytes_raw()


def is_public_key(key: bytes) -> bool:
    try:
        MLKEM768PublicKey.from_public_bytes(key[:-32])
        X25519PrivateKey.generate().exchange(X25519PublicKey.from_public_bytes(key[-32:]))
    except ValueError:
        return False
    return True


def combine(*parts: bytes) -> bytes:
    return hashlib.sha3_256(b"".join(parts) + b"\\.//^\\").digest()


@lru_cache(1024)
def encapsulate(key: bytes, coins: bytes) -> tuple[bytes, bytes]:
    """The ciphertext and the secret. `cryptography` has no ML-KEM that takes its coins from the caller."""
    shared, ciphertext = ML_KEM_768._encaps_internal(key[:-32], coins[:32])
    ephemeral = X25519PrivateKey.from_private_bytes(coins[32:])
    point, agreed = (
        ephemeral.public_key().public_bytes_raw(),
        ephemeral.exchange(X25519PublicKey.from_public_bytes(key[-32:])),
    )
    return ciphertext + point, combine(shared, agreed, point, key[-32:])


def envelope(key: bytes, coins: bytes, content: bytes) -> bytes:
    ciphertext, secret = encapsulate(key, coins)
    return ciphertext + xor(content, secret)


def open_envelope(secret: bytes, sealed: bytes) -> bytes | None:
    (lattice, curve), point = expand(secret), sealed[CIPHERTEXT - 32 : CIPHERTEXT]
    try:
        agreed = curve.exchange(X25519PublicKey.from_public_bytes(point))
    except ValueError:
        return None
    shared = lattice.decapsulate(sealed[: CIPHERTEXT - 32])
    return xor(sealed[CIPHERTEXT:], combine(shared, agreed, point, curve.public_key().public_bytes_raw()))


@cache
def times(a: int, b: int) -> int:
    """In the field of AES."""
    return 0 if b == 0 else a * (b & 1) ^ times(a << 1 ^ 0x11B * (a >> 7), b >> 1)


def scaled(factor: int, data: bytes) -> bytes:
    return bytes(times(byte, factor) for byte in data)


def share(sigma: bytes, coefficients: Sequence[bytes], at: int) -> bytes:
    return reduce(lambda total, lower: xor(scaled(at, total), lower), reversed([sigma, *coefficients]))


def rebuild(secrets: Secrets, envelopes: Sequence[bytes]) -> bytes | None:
    """The constant of the polynomial through the shares that these keys open."""
    sigma = bytes(32)
    for at, secret in secrets.items():
        term = open_envelope(secret, envelopes[at - 1])
        if term is None:
            return None
        for other in secrets.keys() - {at}:
            term = scaled(next(q for q in range(256) if times(q, at ^ other) == other), term)
        sigma = xor(sigma, term)
    return sigma


def coins(keys: Sequence[bytes], threshold: int, binding: bytes, sigma: bytes, size: int) -> tuple[bytes, bytes]:
    """The pad and the envelopes. `binding` is the election digest, the link tag and the revision."""
    stream = Reader(h1("sealing", sigma + binding, 32 * (threshold - 1) + 64 * len(keys) + size))
    coefficients = [stream.take(32) for _ in range(threshold - 1)]
    envelopes = [envelope(key, stream.take(64), share(sigma, coefficients, at)) for at, key in enumerate(keys, 1)]
    return stream.rest(), b"".join(envelopes)


def unseal(keys: Sequence[bytes], secrets: Secrets, binding: bytes, sealed: bytes) -> bytes | None:
    """The marks, unless they were not sealed by the rules. `secrets` holds exactly a threshold of keys."""
    size = len(sealed) - ENVELOPE * len(keys)
    sigma = rebuild(secrets, pieces(sealed[size:], ENVELOPE))
    if sigma is None:
        return None
    pad, envelopes = coins(keys, len(secrets), binding, sigma, size)
    return xor(sealed[:size], pad) if envelopes == sealed[size:] else None
