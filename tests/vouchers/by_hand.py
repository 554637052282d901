"""Makes the vouchers that ssh-keygen cannot make here: by_hand.py KIND FILE SSH_PUB VOUCHER

A FIDO token's signature is built as OpenSSH's PROTOCOL.u2f says, with OpenSSL in the token's place.
`rename` gives an ML-DSA key and its voucher the name of OpenSSH 10.6, which no signature covers.
"""

import base64
import hashlib
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

kind, (file, ssh_pub, voucher) = sys.argv[1], map(Path, sys.argv[2:])
folder = tempfile.TemporaryDirectory()
secret, message = Path(folder.name, "secret"), Path(folder.name, "message")


def strings(*fields):
    return b"".join(len(field).to_bytes(4, "big") + field for field in fields)


def split(data):
    while data:
        end = 4 + int.from_bytes(data[:4], "big")
        yield data[4:end]
        data = data[end:]


def openssl(*arguments):
    return subprocess.run(["openssl", *arguments], check=True, capture_output=True).stdout


def generate(algorithm, *options):
    openssl("genpkey", "-algorithm", algorithm, *options, "-out", secret)
    return openssl("pkey", "-in", secret, "-pubout", "-outform", "DER")


def sign(data, *options):
    message.write_bytes(data)
    return openssl("pkeyutl", "-sign", "-rawin", *options, "-inkey", secret, "-in", message)


context = strings(b"ringseal", b"", b"sha512")
signed = b"SSHSIG" + context + strings(hashlib.sha512(file.read_bytes()).digest())
application, touched_and_counter = b"ssh:", b"\x01" + (7).to_bytes(4, "big")
signed_by_token = hashlib.sha256(application).digest() + touched_and_counter + hashlib.sha256(signed).digest()

if kind == "sk-ed25519":
    name = b"sk-ssh-ed25519@openssh.com"
    key = strings(name, generate("ed25519")[-32:], application)
    signature = strings(name, sign(signed_by_token)) + touched_and_counter
elif kind == "sk-ecdsa":
    name = b"sk-ecdsa-sha2-nistp256@openssh.com"
    key = strings(name, b"nistp256", generate("EC", "-pkeyopt", "group:P-256")[-65:], application)
    der = sign(signed_by_token, "-digest", "sha256")
    r, s = der[4 : 4 + der[3]], der[6 + der[3] :]
    signature = strings(name, strings(r, s)) + touched_and_counter
elif kind in ("rsa-sha1", "rsa-768"):
    name = b"ssh-rsa"
    bits, digest, algorithm = (2048, "sha1", name) if kind == "rsa-sha1" else (768, "sha256", b"rsa-sha2-256")
    modulus = generate("RSA", "-pkeyopt", f"rsa_keygen_bits:{bits}")[-5 - bits // 8 : -5]
    key = strings(name, b"\x01\x00\x01", b"\x00" + modulus)
    signature = strings(algorithm, sign(signed, "-digest", digest))
else:
    name = b"ssh-mldsa44-ed25519"
    old = list(split(base64.b64decode("".join(voucher.read_text().splitlines()[1:-1]))[10:]))
    key, signature = (strings(name, list(split(field))[1]) for field in (old[0], old[4]))

ssh_pub.write_bytes(name + b" " + base64.b64encode(key) + b"\n")
digits = base64.b64encode(b"SSHSIG\0\0\0\x01" + strings(key) + context + strings(signature)).decode()
lines = ["-----BEGIN SSH SIGNATURE-----", *textwrap.wrap(digits, 70), "-----END SSH SIGNATURE-----\n"]
voucher.write_text("\n".join(lines))
