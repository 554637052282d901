"""Checks the frozen vectors and a `ringseal` binary against the verifier: `python interop.py BINARY`."""

import json
import os
import subprocess
import sys
from base64 import b64decode, b64encode
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from blake3 import blake3

import relation
from verifier import Refused, ring_digest, verify

HERE = Path(__file__).parent
PATHS = ["portable", "aesni", "avx2"]
SIGNATURES = [
    ("compact", 2, "key", "portable"),
    ("compact", 257, "ring", "aesni"),
    ("compact", 1024, "none", "avx2"),
    ("mldsa", 17, "scope", "avx2"),
    ("mldsa", 300, "message", "portable"),
]


def strangers(count):
    return [blake3(number.to_bytes(4, "little")).digest() for number in range(count)]


def verdict(*statement_and_proof):
    try:
        return verify(*statement_and_proof).hex()
    except Refused as refusal:
        return str(refusal)


def write(path, kind, scheme, **fields):
    path.write_text(json.dumps({"type": kind, "version": 1, "scheme": scheme, **fields}))


def read(path):
    return json.loads(path.read_text())


def run(binary, folder, line, path="avx2"):
    command, environment = [binary, *line.split()], os.environ | {"RINGSEAL_SIMD": path}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=60, check=False)


def expect(found, wanted):
    if found != wanted:
        raise AssertionError(f"found {found!r}, wanted {wanted!r}")


def check_key(frozen):
    key = frozen["scheme"], bytes.fromhex(frozen["seed"]), frozen["parameter_set"]
    expect(relation.public_key(*key).hex(), frozen["key"])
    expect(relation.link_tag(relation.secret(*key), f"scope:{frozen['scope']}".encode()).hex(), frozen["link_tag"])


def check_vector(binary, vector):
    """The verifier, and the binary on each path, give the frozen verdict."""
    scheme, keys = vector["scheme"], [bytes.fromhex(key) for key in vector["keys"]]
    ring, message = sorted(keys + strangers(vector["members"] - len(keys))), blake3(b"yes").digest()
    expect(verdict(scheme, ring, b"scope:board-2027", message, b64decode(vector["proof"])), vector["verdict"])
    with TemporaryDirectory() as name:
        folder, digest = Path(name), ring_digest(scheme, ring).hex()
        members = [{"name": f"m{i}", "key": b64encode(key).decode()} for i, key in enumerate(ring)]
        write(folder / "ring", "ring", scheme, digest=digest, members=members)
        fields = {"ring": digest, "message": message.hex(), "link_by": "scope", "scope": "board-2027"}
        write(folder / "vote.sig", "signature", scheme, **fields, proof=vector["proof"])
        (folder / "vote").write_bytes(b"yes")
        for path in PATHS:
            done = run(binary, folder, "verify --json -r ring --scope board-2027 vote", path)
            expect(done.returncode, 0 if vector["signer"] else 1)
            if vector["signer"]:
                expect(json.loads(done.stdout)["link_tag"], vector["verdict"])


def check_signature(binary, scheme, members, link_by, path):
    """The verifier accepts what the binary signs with a key of its own making, with that key's tag."""
    with TemporaryDirectory() as name:
        folder, keys = Path(name), strangers(members - 1)
        (folder / "keys").mkdir()
        (folder / "vote").write_bytes(b"no")
        for i, key in enumerate(keys):
            write(folder / f"keys/m{i}.pub", "public-key", scheme, key=b64encode(key).decode())
        flags = "--scope e\u0301lection" if link_by == "scope" else f"--link-by {link_by}"
        for line in (
            f"keygen --scheme {scheme} alice",
            "ring build --format json keys alice.pub -o ring",
            f"sign -k alice.key -r ring {flags} vote",
        ):
            done = run(binary, folder, line, path)
            expect((done.returncode, done.stderr), (0, done.stderr))
        key = scheme, bytes.fromhex(read(folder / "alice.key")["seed"]), 0
        signature = read(folder / "vote.sig")

    ring, message = sorted([*keys, relation.public_key(*key)]), blake3(b"no").digest()
    details = {"key": b"", "scope": "\u00e9lection".encode(), "ring": ring_digest(scheme, ring), "message": message}
    scope = f"{link_by}:".encode() + (details[link_by] if link_by in details else bytes.fromhex(signature["scope"]))
    found = verdict(scheme, ring, scope, message, b64decode(signature["proof"]))
    expect(found, relation.link_tag(relation.secret(*key), scope).hex())


def main():
    binary = Path(sys.argv[1]).resolve()
    vectors = [json.loads(line) for line in (HERE / "vectors.jsonl").read_text().splitlines()]
    with ProcessPoolExecutor() as pool:
        checks = [(f"signing {case}", pool.submit(check_signature, binary, *case)) for case in SIGNATURES]
        checks += [(vector["name"], pool.submit(check_vector, binary, vector)) for vector in vectors]
        checks += [(f"the key {key['key']}", pool.submit(check_key, key)) for key in read(HERE / "keys.json")]
    failed = [(name, check.exception()) for name, check in checks if check.exception()]
    for name, cause in failed:
        print(f"FAILED {name}: {cause}")
    print(f"{len(checks) - len(failed)} passed, {len(failed)} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
