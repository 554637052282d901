"""A voter with a `clsag` key, an organiser and trustees who write their files themselves, and can break any rule.

For tests only: nothing here takes care of a secret.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey
from nacl.signing import SigningKey

import clsag
import sealing
from audit import RELEASE_CONTEXT
from box import GIVE_KEYS, SHUFFLE, SKIP, STEP_CONTEXT, Lists, step_digest
from election import Election
from layers import NONCE, ORDER, Layer, Packet, packet_bytes
from wire import BALLOT, BOX, RELEASE, Reader, encode, h1, h2, listed, number, preamble

Tamper = Callable[[str, bytes], bytes]
"""Is shown each value with its name, and gives the one to use instead."""


def honest(_name: str, value: bytes) -> bytes:
    return value


def changing(name: str, change: Callable[[bytes], bytes]) -> Tamper:
    return lambda shown, value: change(value) if shown == name else value


def flip(data: bytes, at: int = -1) -> bytes:
    changed = bytearray(data)
    changed[at] ^= 1
    return bytes(changed)


@dataclass(frozen=True)
class Voter:
    election: Election
    seed: bytes
    tamper: Tamper = honest

    @property
    def ring(self) -> int:
        return next(at for at, ring in enumerate(self.election.rings) if clsag.public_key(self.seed) in ring.keys)

    def tag(self, scope: bytes) -> bytes:
        return clsag.link_tag(self.seed, scope + self.election.digest)

    def tag_and_proof(self, scope: bytes, message: bytes) -> bytes:
        proof = clsag.sign(self.election.rings[self.ring].keys, scope + self.election.digest, message, self.seed)
        return self.tamper(f"{scope.decode()} tag", self.tag(scope)) + self.tamper(f"{scope.decode()} proof", proof)

    def sealed(self, marks: bytes) -> bytes:
        election = self.election
        sigma = h1("sigma", self.seed + election.digest + bytes(4) + marks)
        binding = election.digest + self.tag(b"paper:") + bytes(4)
        pad, envelopes = sealing.coins(election.sealing_keys(0), election.threshold, binding, sigma, len(marks))
        return sealing.xor(marks, pad) + self.tamper("envelopes", envelopes)

    def paper(self, marks: bytes) -> bytes:
        sealed = self.sealed(marks)
        return sealed + self.tag_and_proof(b"paper:", h2("paper content", self.election.digest + sealed))

    def secret(self, name: str, j: int) -> bytes:
        return h2(name, self.seed + Layer(self.election, self.ring, j).place)

    def wrap(self, content: bytes, j: int, revision: int) -> bytes:
        layer, signer = Layer(self.election, self.ring, j), SigningKey(self.secret("layer signer", j))
        tag = self.tamper("layer's tag", self.tag(b"ballot:")) if j == 1 else b""
        cipher, header = layer.cipher_and_header(self.secret("layer sigma", j), bytes(signer.verify_key), tag)
        signed = encode(number(self.secret("order mask", j)[:ORDER]) // 2 + revision, ORDER) + content
        signature = self.tamper(f"signature {j}", signer.sign(h2("layer content", layer.place + signed)).signature)
        body = cipher.encrypt(NONCE, signed + signature, None)
        return self.tamper(f"header {j}", header) + self.tamper(f"body {j}", body)

    def packet(self, paper: bytes, revision: int, outermost: int = 1) -> bytes:
        for j in range(len(self.election.trustees), outermost - 1, -1):
            paper = self.tamper(f"packet {j}", self.wrap(paper, j, revision))
        return paper

    def ballot(self, paper: bytes, revision: int) -> bytes:
        packet = self.packet(paper, revision)
        content = self.election.digest + encode(revision, 8) + encode(len(packet)) + packet
        return (
            preamble(BALLOT, 2)
            + content
            + encode(self.ring)
            + self.tag_and_proof(b"ballot:", h2("ballot content", content))
        )


@dataclass(frozen=True)
class Draft:
    """A box as far as it has come, with the seeds of all trustees."""

    election: Election
    seeds: Sequence[bytes]
    data: bytes
    digest: bytes
    lists: Lists
    j: int = 1

    @staticmethod
    def close(election: Election, seeds: Sequence[bytes], ballots: Sequence[bytes], tamper: Tamper = honest) -> "Draft":
        """It verifies nothing."""
        entries, standing = [], dict[bytes, tuple[int, bytes, int, bytes]]()
        for ballot in ballots:
            file = Reader.of(ballot, BALLOT, 2)
            _, revision, packet = file.take(32), file.number(8), file.sized()
            message, ring, tag = h2("ballot content", file.since(10)), file.number(), file.take(32)
            entries.append((ring, h1("ballot", file.data), file.data))
            rival = (-revision, h2("receipt", message + tag), ring, packet)
            standing[tag] = min(rival, standing.get(tag, rival))
        entries.sort()
        names = listed([encode(len(name)) + name for name in (trustee.name.encode() for trustee in election.trustees)])
        index = tamper("index", listed([encode(ring) + digest for ring, digest, _ in entries]))
        body = b"".join(data for _, _, data in entries)
        head = election.digest + encode(election.threshold) + tamper("names", names) + encode(len(body), 8) + index
        lists: Lists = [[] for _ in election.rings]
        for tag, (_, _, ring, packet) in standing.items():
            lists[ring].append(Packet(packet, tag))
        digest = h2("box", head)
        return Draft(election, seeds, preamble(BOX, 2) + head + digest + tamper("ballots", body), digest, lists)

    def key(self, trustee: int, number: int) -> bytes:
        return h2("trustee sealing", self.seeds[trustee - 1] + bytes([number]))

    def sign(self, trustee: int, message: bytes, context: bytes) -> bytes:
        return MLDSA65PrivateKey.from_seed_bytes(h2("trustee signing", self.seeds[trustee - 1])).sign(message, context)

    def next_lists(self) -> list[list[bytes]]:
        def sigma_of(envelopes: list[bytes]) -> bytes | None:
            return sealing.open_envelope(self.key(self.j, self.j), envelopes[min(self.j, len(envelopes)) - 1])

        return [
            Layer(self.election, ring, self.j).contents(packets, sigma_of) for ring, packets in enumerate(self.lists)
        ]

    def step(
        self,
        kind: int,
        signers: Sequence[int],
        edit: Callable[[list[bytes]], list[bytes]] = list,
        tamper: Tamper = honest,
    ) -> "Draft":
        """`edit` changes the first ring's list."""
        lists, index, parts = [], b"", []
        if kind != SKIP:
            first, *others = self.next_lists()
            lists = [edit(first), *others]
            sizes = [
                len(packets[0]) if packets else packet_bytes(self.election, r, self.j)
                for r, packets in enumerate(lists)
            ]
            digests = [listed([h2("packet", packet) for packet in packets]) for packets in lists]
            index = listed([encode(size) + items for size, items in zip(sizes, digests, strict=True)])
        digest = step_digest(self.digest, kind, self.j, index)
        for signer in signers:
            key = tamper("key", self.key(signer, self.j)) if kind == GIVE_KEYS else b""
            message = step_digest(self.digest, kind, self.j, b"") + key if key else digest
            parts.append(bytes([signer - 1]) + key + tamper("signature", self.sign(signer, message, STEP_CONTEXT)))
        packets = tamper("packets", b"".join(packet for packets in lists for packet in packets))
        after = replace(self, data=self.data + bytes([kind]) + listed(parts) + index + packets, digest=digest)
        return (
            after if kind == SKIP else replace(after, lists=[list(map(Packet, each)) for each in lists], j=self.j + 1)
        )

    def shuffle(self, edit: Callable[[list[bytes]], list[bytes]] = list, tamper: Tamper = honest) -> "Draft":
        return self.step(SHUFFLE, [self.j], edit, tamper)

    def skip(self, signers: Sequence[int]) -> "Draft":
        return self.step(SKIP, signers).step(GIVE_KEYS, signers)

    def finish(self) -> "Draft":
        return self.shuffle().finish() if self.j <= len(self.seeds) else self

    def release(self, trustee: int, tamper: Tamper = honest) -> bytes:
        signed = preamble(RELEASE, 1) + self.election.digest + tamper("box", self.digest)
        signed += self.election.trustees[trustee - 1].fingerprint + tamper("key", self.key(trustee, 0))
        return signed + tamper("signature", self.sign(trustee, signed, RELEASE_CONTEXT))
