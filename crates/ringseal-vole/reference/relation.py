"""Keys, link tags and constraints, as docs/spec/vole.md gives them. A wire is an element of GF(2^128)."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from field import conjugate, mul, pack, total

Wires = list[int]
State = list[Wires]
"""Rijndael's 32 bytes, each as its eight conjugates."""

DIMENSIONS = [b"\4\4", b"\6\5", b"\10\7"]


def digest(*parts: bytes) -> bytes:
    framed = b"".join(len(part).to_bytes(4, "little") + part for part in (b"ringseal-vole-1", *parts))
    return hashlib.shake_256(framed).digest(32)


def bits(data: bytes) -> Wires:
    return [byte >> i & 1 for byte in data for i in range(8)]


def add(a: Wires, b: Wires) -> Wires:
    return [x ^ y for x, y in zip(a, b, strict=True)]


# ---- Rijndael-256 ----

AFFINE = (0x05, 0x09, 0xF9, 0x25, 0xF4, 0x01, 0xB5, 0x8F, 0x63)
INVERSE_AFFINE = (0x05, 0xFE, 0x7F, 0x5A, 0x78, 0x59, 0xDB, 0x6E, 0x05)
SHIFT = [(at + 4 * (0, 1, 3, 4)[at % 4]) % 32 for at in range(32)]
BYTE_OF = {conjugate(byte, 0): byte for byte in range(256)}


def combine(factors: Sequence[int], wires: Wires, j: int) -> int:
    return total(mul(conjugate(factor, j), wire) for factor, wire in zip(factors, wires, strict=True))


def state_of(wires: Wires) -> State:
    powers = [1 << i for i in range(8)]
    return [[combine(powers, wires[at : at + 8], j) for j in range(8)] for at in range(0, len(wires), 8)]


def bytes_of(state: State) -> bytes:
    return bytes(BYTE_OF[x[0]] for x in state)


def invert(state: State) -> State:
    return [[reduce(mul, x[:j] + x[j + 1 :]) for j in range(8)] for x in state]


def affine(state: State, form: Sequence[int]) -> State:
    return [[combine(form, [*x[j:], *x[:j], 1], j) for j in range(8)] for x in state]


def mix(state: State, row: Sequence[int]) -> State:
    columns = [[state[at - at % 4 + (at + i) % 4] for i in range(4)] for at in range(32)]
    return [[combine(row, [x[j] for x in column], j) for j in range(8)] for column in columns]


def add_key(state: State, key: bytes) -> State:
    return [[x[j] ^ conjugate(byte, j) for j in range(8)] for x, byte in zip(state, key, strict=True)]


def round_keys(key: bytes) -> list[bytes]:
    words = [key[at : at + 4] for at in range(0, 32, 4)]
    for i in range(8, 120):
        word = words[-1]
        if i % 4 == 0:
            word = bytes_of(affine(invert(state_of(bits(word))), AFFINE))
        if i % 8 == 0:
            constant = BYTE_OF[reduce(mul, [conjugate(2, 0)] * (i // 8 - 1), 1)]
            word = bytes([word[1] ^ constant, word[2], word[3], word[0]])
        words.append(bytes(add(list(words[-8]), list(word))))
    return [b"".join(words[at : at + 8]) for at in range(0, 120, 8)]


def linear(state: State, keys: list[bytes], n: int) -> State:
    state = affine([state[at] for at in SHIFT], AFFINE)
    return add_key(state if n == 14 else mix(state, (2, 3, 1, 1)), keys[n])


def undo_linear(state: State, keys: list[bytes], n: int) -> State:
    state = add_key(state, keys[n])
    state = state if n == 14 else mix(state, (14, 11, 13, 9))
    return affine([state[SHIFT.index(at)] for at in range(32)], INVERSE_AFFINE)


def one_way(key: bytes, k: bytes) -> bytes:
    keys = round_keys(key)
    state = add_key(state_of(bits(k)), keys[0])
    for n in range(1, 15):
        state = linear(invert(state), keys, n)
    return bytes_of(add_key(state, k))


def cipher_constraints(key: bytes, k: Wires, states: Wires, output: Wires) -> Iterator[int]:
    keys = round_keys(key)
    committed = [state_of(states[at : at + 256]) for at in range(0, 1024, 256)]
    starts, ends = [add_key(state_of(k), keys[0]), *committed], [*committed, state_of(add(output, k))]
    for n, start, end in zip((1, 4, 7, 10, 13), starts, ends, strict=True):
        inputs = linear(invert(start), keys, n)
        outputs = undo_linear(end if n == 13 else invert(undo_linear(end, keys, n + 2)), keys, n + 1)
        yield from (mul(a[1], b[0]) ^ a[0] for a, b in zip(inputs, outputs, strict=True))
        yield from (mul(a[0], b[1]) ^ b[0] for a, b in zip(inputs, outputs, strict=True))


# ---- Keccak-f[1600] ----


def at(x: int, y: int, z: int) -> int:
    return 64 * (x % 5 + 5 * (y % 5)) + z % 64


PLACES = [(x, y, z) for y in range(5) for x in range(5) for z in range(64)]
TURNS = [0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14]
MOVES = [at(y, 2 * x + 3 * y, z + TURNS[x + 5 * y]) for x, y, z in PLACES]
SOURCES = sorted(range(1600), key=MOVES.__getitem__)
ROWS = [[at(x + i, y, z) for i in range(5)] for x, y, z in PLACES]
NEIGHBOURS = [(at(x - 1, 0, z), at(x + 1, 0, z - 1)) for x, _, z in PLACES[:320]]


def theta_effect(parities: Wires) -> Wires:
    return [parities[left] ^ parities[right] for left, right in NEIGHBOURS]


def parities_of(state: Wires) -> Wires:
    return [total(state[column::320]) for column in range(320)]


def undo_theta(state: Wires) -> Wires:
    """θ has order 192."""
    before = after = parities_of(state)
    for _ in range(191):
        before = add(before, theta_effect(before))
    return add(state, 5 * add(before, after))


def iota(state: Wires, n: int) -> Wires:
    state, register = state.copy(), 1
    for t in range(7 * n + 7):
        if t // 7 == n:
            state[2 ** (t % 7) - 1] ^= register & 1
        register = register << 1 ^ 0x171 * (register >> 7)
    return state


def forward(state: Wires, n: int) -> Wires:
    state = add(state, 5 * theta_effect(parities_of(state)))
    s = [state[source] for source in SOURCES]
    return iota([s[a] ^ mul(s[b] ^ 1, s[c]) for a, b, c, _, _ in ROWS], n)


def backward(state: Wires, n: int) -> Wires:
    s = iota(state, n)
    s = [s[a] ^ mul(s[b] ^ 1, s[c] ^ mul(s[d] ^ 1, s[e])) for a, b, c, d, e in ROWS]
    return undo_theta([s[to] for to in MOVES])


def first_state(seed: Wires, is_65: int, is_87: int) -> Wires:
    options = zip(*map(bits, DIMENSIONS), strict=True)
    dimensions = [a ^ is_65 * (a ^ b) ^ is_87 * (a ^ c) for a, b, c in options]
    return seed + dimensions + bits(b"\x1f" + bytes(100) + b"\x80" + bytes(64))


# ---- The two schemes ----


def secret(scheme: str, seed: bytes, parameter_set: int) -> bytes:
    if scheme == "compact":
        return digest(b"secret", seed)
    state = reduce(forward, range(24), first_state(bits(seed), parameter_set & 1, parameter_set >> 1))
    return bytes_of(state_of(state[8 * 136 : 8 * 168]))


def public_key(scheme: str, seed: bytes, parameter_set: int) -> bytes:
    if scheme == "compact":
        return one_way(digest(b"key"), secret(scheme, seed, parameter_set))
    return hashlib.shake_256(seed + DIMENSIONS[parameter_set]).digest(32)


def link_tag(k: bytes, scope: bytes) -> bytes:
    return one_way(digest(b"tag", scope), k)


def root(nodes: Wires, selectors: list[Wires]) -> int:
    for committed in selectors:
        selector, nodes = [1 ^ total(committed), *committed], nodes + nodes[-1:] * (-len(nodes) % 16)
        nodes = [total(map(mul, selector, nodes[first : first + 16])) for first in range(0, len(nodes), 16)]
    (only,) = nodes
    return only


def constraints(scheme: str, halves: list[Wires], scope: bytes, tag: bytes, wires: Wires) -> Iterator[int]:
    """`halves` are the first halves of all the ring's keys, and then the second."""
    unread = iter(wires)

    def take(count: int) -> Wires:
        return list(islice(unread, count))

    own = [take(count) for count in ((256, 256, 1024) if scheme == "compact" else (256, 1600, 1600, 1600, 1600))]
    tag_states, selectors, (is_65, is_87) = take(1024), [take(15) for _ in range(6)], take(2)
    if scheme == "compact":
        k, entry, states = own
        yield from cipher_constraints(digest(b"key"), k, states, entry)
    else:
        yield mul(is_65, is_87)
        start = first_state(own[0], is_65, is_87)
        for n, end in zip((0, 6, 12, 18), own[1:], strict=True):
            yield from add(reduce(forward, range(n, n + 4), start), reduce(backward, (n + 5, n + 4), end))
            start = end
        entry, k = start[:256], start[8 * 136 : 8 * 168]
    yield from cipher_constraints(digest(b"tag", scope), k, tag_states, bits(tag))
    for selector in selectors:
        yield from (mul(selector[j], total(selector[:j])) for j in range(1, 15))
    for half, keys in enumerate(halves):
        yield root(keys, selectors) ^ pack(entry[128 * half : 128 * half + 128])
