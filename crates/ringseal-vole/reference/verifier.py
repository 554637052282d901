"""The verifier of docs/spec/vole.md. It shares no code with the crate, and takes about a second a proof."""

import hashlib
from functools import reduce
from io import BytesIO

from blake3 import blake3
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from field import element, encode, horner, mul, mul_64, pack, power, total
from relation import bits, constraints, digest

SHAPES = {"compact": (332, 14), "mldsa": (972, 16)}
"""The bytes of the witness, and the degree."""

INSTANCES, DEPTH, OPENED = 11, 11, 110
LEAVES = INSTANCES * 2**DEPTH


class Refused(Exception):
    """Its text is `Format` or `Challenge`."""


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def pieces(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def oracle(use: int, size: int, *parts: bytes) -> bytes:
    return hashlib.shake_128(b"".join(parts) + bytes([use])).digest(size)


def counters(iv: bytes, tweak: int, size: int) -> bytes:
    def plus(word: bytes, addend: int) -> bytes:
        return ((number(word) + addend) % 2**32).to_bytes(4, "little")

    return b"".join(plus(iv[:4], i) + iv[4:12] + plus(iv[12:], tweak) for i in range(-(-size // 16)))


def encrypt(key: bytes, blocks: bytes) -> bytes:
    return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(blocks)


def leaf(instance: int, index: int) -> int:
    return LEAVES - 1 + INSTANCES * index + instance


def open_tree(iv: bytes, hidden: list[int], opening: list[bytes]) -> dict[int, bytes]:
    """The seeds of all nodes that have no hidden leaf below them."""
    closed = {leaf(instance, index) for instance, index in enumerate(hidden)}
    opened = []
    for parent in reversed(range(LEAVES - 1)):
        shown = [child for child in (2 * parent + 1, 2 * parent + 2) if child not in closed]
        if len(shown) < 2:
            closed.add(parent)
            opened += shown
    if len(opened) > OPENED or any(b"".join(opening[len(opened) :])):
        raise Refused("Format")
    seeds = dict(zip(opened, opening, strict=False))
    for parent in range(LEAVES - 1):
        if parent not in closed:
            seeds[2 * parent + 1], seeds[2 * parent + 2] = pieces(encrypt(seeds[parent], counters(iv, parent, 32)), 16)
    return seeds


def open_instance(
    iv: bytes, seeds: dict[int, bytes], instance: int, hidden: int, commitment: bytes, size: int
) -> tuple[bytes, list[int]]:
    """The hash of an instance's leaf commitments, and its columns before correction."""
    blocks = counters(iv, LEAVES - 1 + instance, 32) + counters(iv, 2**31 + instance, size)
    commitments, streams = [commitment] * 2**DEPTH, [0] * 2**DEPTH
    for index in range(2**DEPTH):
        if index != hidden:
            output = encrypt(seeds[leaf(instance, index)], blocks)
            commitments[index], streams[index ^ hidden] = output[:32], number(output[32 : 32 + size])
    columns = [total(stream for index, stream in enumerate(streams) if index >> k & 1) for k in range(DEPTH)]
    return oracle(1, 32, *commitments), columns


def vole_hash(key: bytes, column: bytes) -> int:
    r0, r1, r2, r3, s, t = map(element, pieces(key, 16))
    padded = column[:-18] + bytes(-(len(column) - 18) % 16)
    h0 = horner(map(element, pieces(padded, 16)), s)
    h1 = reduce(lambda value, word: mul_64(value, t) ^ element(word), pieces(padded, 8), 0)
    both = encode(mul(r0, h0) ^ mul(r1, h1)) + encode(mul(r2, h0) ^ mul(r3, h1))
    return number(both[:18]) ^ number(column[-18:])


def zk_hash(key: bytes, values: list[int]) -> int:
    r0, r1, s, t = map(element, pieces(key, 16))
    return mul(r0, horner(values, s)) ^ mul(r1, horner(values, t))


def ring_digest(scheme: str, ring: list[bytes]) -> bytes:
    return blake3(b"".join(ring), derive_key_context=f"ringseal-1 ring {scheme}").digest()


def verify(scheme: str, ring: list[bytes], scope: bytes, message_digest: bytes, proof: bytes) -> bytes:
    """Gives the link tag."""
    if not 2 <= len(ring) <= 2**24 or ring != sorted(set(ring)):
        raise ValueError("a ring has 2 to 2^24 keys, in strictly ascending order")
    witness, degree = SHAPES[scheme]
    size = witness + 16 * degree + 2
    sizes = [32, 10 * size, 18, witness, 16 * (degree - 1), 32 * INSTANCES, 16 * OPENED, 16, 16, 4]
    if len(proof) != sum(sizes):
        raise Refused("Format")
    fields = map(BytesIO(proof).read, sizes)
    tag, corrections, u_hash, masked, coefficients, commitments, opening, challenge, iv_pre, counter = fields
    if not 0 < number(challenge) < 2**121:
        raise Refused("Format")

    iv, delta_bits = oracle(4, 16, iv_pre), bits(challenge)
    hidden = [(number(challenge) >> DEPTH * instance) % 2**DEPTH for instance in range(INSTANCES)]
    seeds = open_tree(iv, hidden, pieces(opening, 16))
    hashes, columns = [], []
    for instance, correction in enumerate([b"", *pieces(corrections, size)]):
        hashed, own = open_instance(iv, seeds, instance, hidden[instance], pieces(commitments, 32)[instance], size)
        hashes.append(hashed)
        columns += [column ^ number(correction) * (hidden[instance] >> k & 1) for k, column in enumerate(own)]
    q = [column.to_bytes(size, "little") for column in columns + [0] * 7]

    members = len(ring).to_bytes(4, "little")
    mu = digest(b"statement", scheme.encode(), members, ring_digest(scheme, ring), scope, message_digest, tag)
    first = oracle(9, 88, mu, oracle(1, 32, *hashes), corrections, iv)
    v_hashes = [vole_hash(first, column) ^ number(u_hash) * bit for column, bit in zip(q, delta_bits, strict=True)]
    second = oracle(10, 56, first, u_hash, *(value.to_bytes(18, "little") for value in v_hashes), masked)

    rows = [number(bytes(row)) for row in zip(*map(bits, q), strict=True)]
    delta = element(challenge)
    inverse = power(delta, 2**128 - 2)
    wires = [bit ^ mul(row, inverse) for bit, row in zip(bits(masked), rows, strict=False)]
    halves = [[element(key[at : at + 16]) for key in ring] for at in (0, 16)]
    value = zk_hash(second, list(constraints(scheme, halves, scope, tag, wires)))
    masks = [pack(rows[8 * witness + 128 * j :][:128]) for j in range(degree - 1)]
    sent = [0, *map(element, pieces(coefficients, 16)), value]
    constant = horner(reversed(sent), delta) ^ horner(reversed(masks), delta)

    last = oracle(11, 17, second, encode(constant), coefficients, counter)
    if last[:16] != challenge or last[16] % 4:
        raise Refused("Challenge")
    return tag
