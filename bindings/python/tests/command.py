"""The real command, in the folder that bindings/shared/fixtures.sh made."""

import json
import os
import subprocess
import tempfile
from datetime import datetime, timezone
from pathlib import Path

FOLDER = Path(os.environ["RINGSEAL_FIXTURES"])
CLOSES = "2099-03-01T18:00:00Z"
AFTER_CLOSING = datetime(2099, 3, 3, tzinfo=timezone.utc).timestamp()


def read(name):
    return (FOLDER / name).read_bytes()


def key(ring, number):
    return f"{ring}/key-{number:04}.key"


def fresh(name="file"):
    """A path that nothing has yet."""
    return Path(tempfile.mkdtemp(dir=FOLDER)) / name


def saved(content, name="file"):
    path = fresh(name)
    path.write_bytes(content)
    return path


def command(*words, exits=0):
    done = subprocess.run([FOLDER / "ringseal", *words, "--json"], cwd=FOLDER, capture_output=True, check=False)
    assert done.returncode == exits, done
    return json.loads(done.stdout)
