import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SHEETLAB_BUILD", ROOT / "build"))
PROGRAM = BUILD / "sheetlab"
REFERENCE = Path(os.environ.get("SHEETLAB_DATA", ROOT.parent / "shared/data"))

needs_reference = pytest.mark.skipif(not REFERENCE.exists(), reason=f"SKIPPED: no reference data at {REFERENCE}")


def command(*words, status=0):
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout if status == 0 else done.stderr


def result_of(*words):
    return json.loads(command(*words, "--json"))
