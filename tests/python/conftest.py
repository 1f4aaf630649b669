import fcntl
import shutil

import pytest
from support import BUILD, PROGRAM, command


@pytest.fixture(scope="session")
def examples():
    """Made once for each build of the program, since every file of tests is a process of its own."""
    folder = BUILD / "test-examples"
    with open(BUILD / "test-examples.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        guide = folder / "README.txt"
        if not guide.exists() or guide.stat().st_mtime < PROGRAM.stat().st_mtime:
            shutil.rmtree(folder, ignore_errors=True)
            command("examples", "-o", folder)
    return folder


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    shutil.rmtree(tmp_path)
