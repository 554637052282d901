"""The `clsag` scheme of docs/spec/clsag.md, for keys of one point. libsodium does the group's arithmetic."""

import hashlib
import secrets
from collections.abc import Sequence

from nacl import bindings as sodium

from wire import derive, encode, number, pieces

P, ORDER = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
MONTGOMERY_A = 486662
SUITE = b"ringseal-1-clsag-with-edwards25519_XMD:SHA-512_ELL2_RO_"
BASE, IDENTITY = encode(4 * pow(5, -1, P) % P, 32), encode(1, 32)

add, is_point = sodium.crypto_core_ed25519_add, sodium.crypto_core_ed25519_is_valid_point


def times(scalar: int, point: bytes) -> bytes:
    scalar %= ORDER
    return sodium.crypto_scalarmult_ed25519_noclamp(encode(scalar, 32), point) if scalar else IDENTITY


def sha512(data: bytes) -> bytes:
    return hashlib.sha512(data).digest()


def root(square: int, parity: int) -> int | None:
    guess = pow(square, (P + 3) // 8, P)
    for candidate in (guess, guess * pow(2, (P - 1) // 4, P) % P):
        if (candidate * candidate - square) % P == 0:
            return candidate if candidate % 2 == parity else -candidate % P
    return None


def elligator(u: int) -> bytes:
    """RFC 9380, sections 6.7.1 and 6.8.2, without the exceptional inputs, which no hash will hit."""
    first = -MONTGOMERY_A * pow(1 + 2 * u * u, -1, P) % P
    candidates = [
        (s, root(s**3 + MONTGOMERY_A * s * s + s, odd)) for s, odd in [(first, 1), (-first - MONTGOMERY_A, 0)]
    ]
    s, t = next((s, t) for s, t in candidates if t is not None)
    scale = root(-MONTGOMERY_A - 2, 0)
    assert scale is not None
    x, y = scale * s * pow(t, -1, P) % P, (s - 1) * pow(s + 1, -1, P) % P
    return encode(y | x % 2 << 255, 32)


def hash_to_curve(data: bytes) -> bytes:
    suite = SUITE + bytes([len(SUITE)])
    start = sha512(bytes(128) + data + b"\x00\x60\x00" + suite)
    first = sha512(start + b"\x01" + suite)
    second = sha512(encode(number(start) ^ number(first), 64) + b"\x02" + suite)
    point = add(*(elligator(int.from_bytes(half, "big") % P) for half in pieces((first + second)[:96], 48)))
    for _ in range(3):
        point = add(point, point)
    return point


def ring_digest(ring: Sequence[bytes]) -> bytes:
    return derive("ringseal-1 ring clsag 1", b"".join(ring))


def proof_bytes(members: int) -> int:
    return 32 * (members + 2)


class Chain:
    """The challenges of one proof."""

    def __init__(self, ring: Sequence[bytes], scope: bytes, message: bytes, tag: bytes) -> None:
        self.scope, self.tag = scope, tag
        self.prefix = b"ringseal-1 clsag proof" + ring_digest(ring) + message + encode(len(scope), 8) + scope + tag
        self.weight = number(sha512(self.prefix + b"\x00\x00")) % ORDER

    def after(self, key: bytes, challenge: int, response: int) -> int:
        left = add(times(response, BASE), times(challenge * self.weight, key))
        right = add(times(response, hash_to_curve(key + self.scope)), times(challenge * self.weight, self.tag))
        return number(sha512(self.prefix + b"\x01" + left + right)) % ORDER


def verify(ring: Sequence[bytes], scope: bytes, message: bytes, proof: bytes) -> bytes | None:
    """The link tag, if the proof holds."""
    if len(proof) != proof_bytes(len(ring)):
        return None
    (first, *responses), tag = map(number, pieces(proof[:-32], 32)), proof[-32:]
    if max(first, *responses) >= ORDER or not is_point(tag):
        return None
    chain, challenge = Chain(ring, scope, message, tag), first
    for key, response in zip(ring, responses, strict=True):
        challenge = chain.after(key, challenge, response)
    return tag if challenge == first else None


def secret(seed: bytes) -> int:
    return number(sha512(seed)[:32]) & (2**254 - 8) | 2**254


def public_key(seed: bytes) -> bytes:
    return times(secret(seed), BASE)


def link_tag(seed: bytes, scope: bytes) -> bytes:
    return times(secret(seed), hash_to_curve(public_key(seed) + scope))


def sign(ring: Sequence[bytes], scope: bytes, message: bytes, seed: bytes) -> bytes:
    """For tests only: it does not hide the signer's place."""
    chain, signer = Chain(ring, scope, message, link_tag(seed, scope)), ring.index(public_key(seed))
    responses, challenges = [secrets.randbelow(ORDER) for _ in ring], [0] * len(ring)
    for at in [*range(signer, len(ring)), *range(signer)]:
        challenges[(at + 1) % len(ring)] = chain.after(ring[at], challenges[at], responses[at])
    responses[signer] -= challenges[signer] * chain.weight * secret(seed)
    return b"".join(encode(scalar % ORDER, 32) for scalar in [challenges[0], *responses]) + chain.tag
