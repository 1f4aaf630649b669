"""Kills, full disks, damaged files and interrupted trainings."""

import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest
from support import PROGRAM, command

WELD = ["simulate", "weld", "--rig", "paper", "-o"]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("[!.]*") if path.is_file()}


def drafts():
    return list(Path().rglob(".sheetlab-draft-*"))


def kill_when(is_time, *words):
    """Kills the whole process group, and returns whether the program was still running."""
    process = subprocess.Popen([PROGRAM, *map(str, words)], start_new_session=True, stdout=subprocess.PIPE)
    while process.poll() is None and not is_time():
        pass
    was_running = process.poll() is None
    if was_running:
        os.killpg(process.pid, signal.SIGKILL)
    # The pipe closes once no child is left either.
    process.communicate()
    return was_running


def with_file_limit(size, *words):
    """Past the limit a write fails as on a full disk, which only root could set up."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    done = subprocess.run([PROGRAM, *map(str, words)], preexec_fn=limit, capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    return done.stderr


def test_a_kill_leaves_the_old_output_or_the_new():
    command(*WELD, "old")
    command(*WELD, "new", "--seed", 1)
    old, new = contents("old"), contents("new")
    first = Path("out/curves/01.csv")
    for is_time in lambda: any(first.parent.glob(".*")), lambda: first.read_bytes() != old["curves/01.csv"]:
        shutil.copytree("old", "out", dirs_exist_ok=True)
        kill_when(is_time, *WELD, "out", "--seed", 1)
        assert contents("out") in (old, new)
    assert contents("out") == new
    assert not drafts()


@pytest.mark.parametrize(
    ("words", "size"),
    [("tensile tensile.csv", 100_000), ("card flow-curve.csv --solver lsdyna", 500), ("inspect tensile.csv", 0)],
)
def test_a_full_disk_leaves_the_old_output(examples, words, size):
    words = [examples / word if "." in word else word for word in words.split()] + ["-o", "out/put"]
    command(*words)
    for path in Path("out").rglob("*"):
        if path.is_file():
            path.write_text("old")
    old = contents("out")
    assert "cannot write the file: File too large" in with_file_limit(size, *words)
    assert contents("out") == old
    assert not drafts()


def test_an_interrupted_indent_training_resumes_to_the_same_model():
    words = ["train", "indent", "--rig", "paper", "--method", "paper", "--runs", 60, "-o"]
    command(*words, "whole")
    assert "cannot save" in with_file_limit(20_000, *words, "resumed")
    store = Path("resumed.runs")
    assert kill_when(lambda: store.stat().st_size > 60_000, *words, "resumed")
    # A power cut may leave a block of zeros.
    store.write_bytes(store.read_bytes()[:50_000] + bytes(512) + store.read_bytes()[50_512:])
    command(*words, "resumed", "--threads", 1)
    assert Path("resumed").read_bytes() == Path("whole").read_bytes()
    assert not store.exists()


def test_an_interrupted_necking_training_resumes_to_the_same_model(examples):
    for name in "S030_1", "S070_1", "S100_1", "S130_1":
        shutil.copytree(examples / "campaign" / name, Path("campaign", name))
    words = ["train", "flc", "campaign", "--epochs", 3, "--steps", 40, "-o"]
    command(*words, "whole")
    assert kill_when(lambda: time.sleep(0.005) or Path("resumed.checkpoint").exists(), *words, "resumed")
    assert not Path("resumed").exists()
    command(*words, "resumed", "--threads", 1)
    assert Path("resumed").read_bytes() == Path("whole").read_bytes()


def test_a_second_weld_leaves_no_zone_of_the_first(examples):
    for zones in "ab", "cc":
        rows = [f"{k},{examples}/weld/curves/0{k + 1}.csv,{zone}" for k, zone in enumerate(zones)]
        Path("traverse.csv").write_text("\n".join(["x_mm,file,zone", *rows]))
        command("weld", "traverse.csv", "--rig", "paper", "--method", "tabor", "-o", "out")
        Path("out/zones/1-my-notes.csv").touch()
    assert sorted(contents("out/zones")) == ["1-c.csv", "1-c.json", "1-my-notes.csv"]


def test_a_report_names_no_folder(examples, tmp_path):
    shutil.copytree(examples / "campaign/S070_1", "campaign/S070_1")
    Path("campaign/S070_1/stage_0009.csv").write_text("broken")
    Path("campaign/S070_2").mkdir()
    Path("campaign/S070_2/stage_0001.csv").write_text("broken")
    rows = [f"{k},{examples}/weld/curves/0{k}.csv,a" for k in range(4)]
    Path("traverse.csv").write_text("\n".join(["x_mm,file,zone", *rows]))
    for words, name in [
        (["flc", tmp_path / "campaign"], "stage_0009.csv"),
        (["weld", tmp_path / "traverse.csv", "--rig", examples / "rig.toml"], "00.csv"),
    ]:
        command(*words, "-o", words[0])
        page = Path(words[0], "report.html").read_text()
        assert name in page
        assert str(tmp_path) not in page
        assert str(examples) not in page


def test_a_damaged_hdf5_stage_never_crashes():
    with h5py.File("stage.h5", "w") as file:
        file["coordinates/coordinate_x"], file["coordinates/coordinate_y"] = np.indices((7, 6), float)
        for name in "p1", "p2":
            file.create_dataset(f"strains/strain_{name}", data=np.zeros((7, 6)), compression="gzip")
    sound = np.fromfile("stage.h5", np.uint8)
    random = np.random.default_rng(0)
    statuses = set()
    for _ in range(60):
        damaged = sound.copy()
        damaged[random.choice(np.flatnonzero(sound), 3)] = random.integers(256, size=3)
        damaged.tofile("stage.h5")
        statuses.add(subprocess.run([PROGRAM, "inspect", "stage.h5"], capture_output=True).returncode)
    assert statuses == {0, 2}
