"""Builds with maturin, having gathered the licences and taken the builder's paths out of the code."""

import os
import shutil
import subprocess
import warnings
from pathlib import Path
from typing import Any

import maturin

ROOT = Path(__file__).resolve().parents[3]


def gather_notices() -> None:
    notices = Path("notices")
    notices.mkdir(exist_ok=True)
    for name in ("LICENSE-MIT", "LICENSE-APACHE"):
        shutil.copy(ROOT / name, notices)
    if shell := shutil.which("sh"):
        command = [shell, (ROOT / "packaging/notices.sh").as_posix(), "--package", "ringseal-python"]
        (notices / "THIRD-PARTY-NOTICES").write_bytes(subprocess.check_output(command))
    else:
        warnings.warn("with no sh, this wheel lacks the third-party notices: do not pass it on", stacklevel=1)


def hide_paths() -> None:
    home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    folders = [ROOT, sysroot, *sorted(home.glob("registry/src/*"))]
    given = os.environ.get("CARGO_ENCODED_RUSTFLAGS")
    flags = given.split("\x1f") if given else os.environ.get("RUSTFLAGS", "").split()
    os.environ["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(flags + [f"--remap-path-prefix={each}=" for each in folders])


def prepare() -> None:
    subprocess.check_call(["cargo", "fetch", "--locked", "--quiet"])
    gather_notices()
    hide_paths()
    # Tells maturin that it is the back end after all.
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(*arguments: Any, **named: Any) -> str:
    prepare()
    return str(maturin.build_wheel(*arguments, **named))


def build_editable(*arguments: Any, **named: Any) -> str:
    prepare()
    return str(maturin.build_editable(*arguments, **named))
