"""Keys, and signing."""

from __future__ import annotations

from typing import final

from . import _native, _ring
from ._arguments import Data, Format, LinkBy, encoded, expect, options, reader


@final
class PublicKey:
    """A member's public key."""

    scheme: str
    fingerprint: str

    def __init__(self, native: _native.PublicKey) -> None:
        self._native = expect(native, _native.PublicKey)
        self.scheme, self.fingerprint = native.describe()

    @staticmethod
    def from_bytes(file: Data) -> PublicKey:
        """Reads ringseal's file, or one of OpenSSH's or OpenSSL's public keys."""
        return PublicKey(_native.PublicKey.read(reader(file)))

    def to_bytes(self, *, format: Format | None = None) -> bytes:
        """Its file, by default as JSON."""
        return self._native.write(options(format=format))

    def __repr__(self) -> str:
        return f"<PublicKey {self.scheme} {self.fingerprint}>"


@final
class SecretKey:
    """A member's secret key, unlocked. It is wiped when the last reference to it goes."""

    def __init__(self, native: _native.SecretKey) -> None:
        self._native = expect(native, _native.SecretKey)

    @staticmethod
    def generate(scheme: str | None = None) -> SecretKey:
        """Draws a new key, by default of the scheme `lattice`."""
        return SecretKey(_native.SecretKey.generate(scheme))

    @staticmethod
    def from_bytes(file: Data, *, passphrase: str | None = None) -> SecretKey:
        """Reads ringseal's file, or one of OpenSSH's or OpenSSL's private keys."""
        return SecretKey(_native.SecretKey.read(reader(file), encoded(passphrase)))

    def to_bytes(self, *, passphrase: str | None = None, format: Format | None = None) -> bytes:
        """Its file, by default as JSON. Without a passphrase, whoever reads the file has the key."""
        return self._native.write(encoded(passphrase), options(format=format))

    def public_key(self) -> PublicKey:
        return PublicKey(self._native.public_key())

    def sign(
        self,
        ring: _ring.Ring,
        message: Data,
        *,
        scope: str | None = None,
        link_by: LinkBy | None = None,
        attach: bool = False,
        format: Format | None = None,
        lower_strength: bool = False,
    ) -> bytes:
        """Signs as some member of `ring`, and returns the signature's file.

        With `attach`, that is a signed message, for `Ring.open`. With no scope, it links by ring.
        An ML-DSA-65 or -87 key needs `lower_strength`, since one signature lowers it to category 1 for ever.
        """
        asked = options(scope=scope, linkBy=link_by, attach=attach, format=format, lowerStrength=lower_strength)
        return self._native.sign(expect(ring, _ring.Ring)._native, reader(message), asked)
