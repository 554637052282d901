"""A layer of a secret ballot, and how one list of packets follows from another, as in docs/spec/shuffle.md."""

from collections.abc import Callable
from dataclasses import dataclass

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

import sealing
from election import Election
from wire import Reader, encode, h2, number, pieces

NONCE = bytes(12)
ORDER, LAYER_SIGNATURE, CIPHER_TAG = 16, 64, 16


@dataclass(frozen=True)
class Packet:
    data: bytes
    tag: bytes = b""
    """The ballot's link tag, in list 0."""


@dataclass(frozen=True)
class Layer:
    election: Election
    ring: int
    j: int

    @property
    def place(self) -> bytes:
        return self.election.digest + encode(self.ring) + bytes([self.j])

    @property
    def holders(self) -> list[int]:
        """The trustees who have an envelope."""
        trustees = len(self.election.trustees)
        return [self.j] if self.election.threshold == trustees else list(range(1, trustees + 1))

    @property
    def header_bytes(self) -> int:
        return sealing.ENVELOPE * len(self.holders) + 32

    def header_of(self, packet: Packet) -> bytes:
        return packet.data[: self.header_bytes]

    def cipher_and_header(self, sigma: bytes, signer: bytes, tag: bytes) -> tuple[AESGCMSIV, bytes]:
        threshold, keys = self.election.threshold, self.election.sealing_keys(self.j)
        coins = Reader(h2("layer coins", sigma + self.place + signer + tag, 32 * threshold + 64 * len(self.holders)))
        cipher, coefficients = AESGCMSIV(coins.take(32)), [coins.take(32) for _ in range(threshold - 1)]
        contents = {i: sigma if i == self.j else sealing.share(sigma, coefficients, i) for i in self.holders}
        return cipher, b"".join(
            sealing.envelope(keys[i - 1], coins.take(64), contents[i]) for i in self.holders
        ) + signer

    def open(self, packet: Packet, sigma: bytes | None) -> tuple[int, bytes] | None:
        """The order and the content, if the packet opens."""
        if sigma is None:
            return None
        signer = self.header_of(packet)[-32:]
        cipher, header = self.cipher_and_header(sigma, signer, packet.tag)
        if header != self.header_of(packet):
            return None
        try:
            body = cipher.decrypt(NONCE, packet.data[len(header) :], None)
            signed, signature = body[:-LAYER_SIGNATURE], body[-LAYER_SIGNATURE:]
            # libsodium checks without the cofactor, and refuses small orders and second encodings.
            VerifyKey(signer).verify(h2("layer content", self.place + signed), signature)
        except (InvalidTag, BadSignatureError):
            return None
        return number(signed[:ORDER]), signed[ORDER:]

    def contents(self, packets: list[Packet], sigma_of: Callable[[list[bytes]], bytes | None]) -> list[bytes]:
        """The next list. `sigma_of` takes a header's envelopes."""
        rivals: dict[bytes, list[tuple[int, bytes, bytes]]] = {}
        for packet in packets:
            header = self.header_of(packet)
            if opened := self.open(packet, sigma_of(pieces(header[:-32], sealing.ENVELOPE))):
                rivals.setdefault(header, []).append((-opened[0], packet.data, opened[1]))
        return sorted({min(group)[2] for group in rivals.values()})


def packet_bytes(election: Election, ring: int, layers_off: int) -> int:
    layer = Layer(election, ring, 1).header_bytes + ORDER + LAYER_SIGNATURE + CIPHER_TAG
    return election.sealed_bytes + 32 + election.proof_bytes(ring) + layer * (len(election.trustees) - layers_off)
