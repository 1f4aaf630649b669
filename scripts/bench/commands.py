"""Times every job as a command, in Python, and beside its peer: commands.py INPUTS [PART OF A JOB'S NAME...].

Where a job reads tables, the peer is pandas merely loading them. Each figure is the least of up to five runs.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from sheetlab._call import Arguments

PROGRAM = str(Path("build/sheetlab").resolve())
PIXEL_UM = float(Path(sys.argv[1], "README.txt").read_text().split()[-1])
PAPER = {"rig": "paper"}
DP1000 = {"rig": "paper", "voce": (630, 1100, 390, 72)}
SHEET = {"swift": (940, 0.004, 0.16), "width_mm": 70, "thickness_mm": 1.2}
SHORT_TRAINING = {"epochs": 1, "steps": 100}
TIMED = "import time\n{}\nstart = time.perf_counter()\n{}\nprint(time.perf_counter() - start)"


@dataclass
class Job:
    command: str
    input: str
    files: str = ""
    options: dict[str, Any] = field(default_factory=dict)

    def tables(self) -> list[str]:
        paths = [Path(name).parent if name.endswith("traverse.csv") else Path(name) for name in self.files.split()]
        found = (file for path in paths for pattern in ("*.csv", "*/*.csv") for file in path.glob(pattern))
        return [str(path) for path in (*paths, *found) if path.suffix == ".csv"]


JOBS = [
    Job("indent", "curve and profile", "indent/curve.csv indent/profile.csv", PAPER),
    Job("indent", "curve of a million rows", "long-curve.csv", PAPER),
    Job("indent", "profile of a million rows", "long-profile.csv", PAPER),
    Job("indent", "scan of 300 x 280", "indent/height-map.sdf", PAPER),
    Job("indent", "scan of 4200 x 3920", "large-map.sdf", PAPER),
    Job("indent", "photo of 640 x 480", "indent/photo.png", {**PAPER, "pixel_size_um": PIXEL_UM}),
    Job("indent", "photo of 5120 x 3840", "large-photo.png", {**PAPER, "pixel_size_um": PIXEL_UM / 8}),
    Job("calibrate", "curve", "indent/curve.csv", {**PAPER, "reference": "flow-curve.csv"}),
    Job("calibrate", "curve of a million rows", "long-curve.csv", {**PAPER, "reference": "flow-curve.csv"}),
    Job("weld", "60 indents", "weld/traverse.csv", PAPER),
    Job("weld", "1000 indents", "weld-map/traverse.csv", PAPER),
    Job("tensile", "700 rows", "tensile.csv"),
    Job("tensile", "a million rows", "long-tensile.csv"),
    Job("flc", "21 specimens", "campaign-21"),
    Job("flc", "the reference campaign", "reference"),
    Job("flc", "210 specimens", "campaign-210"),
    Job("flc", "one specimen", "campaign-21/S070_1"),
    Job("flc", "2000 stages", "many-stages"),
    Job("flc", "100,000 points a stage", "many-points"),
    Job("watch", "one specimen", "campaign-21/S070_1"),
    Job("watch", "2000 stages", "many-stages"),
    Job("watch", "100,000 points a stage", "many-points"),
    Job("predict-flc", "with its band", "flow/result.json", {"thickness_mm": 1}),
    Job("predict-flc", "a million rows", "long-flow-curve.csv", {"thickness_mm": 1}),
    Job("card", "flow curve and FLC", "flow-curve.csv flc.csv", {"solver": "lsdyna"}),
    Job("card", "a million rows", "long-flow-curve.csv flc.csv", {"solver": "lsdyna"}),
    Job("check", "one stage", "flc.csv campaign-21/S070_1/stage_0030.csv"),
    Job("check", "a million elements", "flc.csv large-part.csv"),
    Job("compare", "two curves", "flow-curve.csv flc.csv"),
    Job("compare", "a million rows", "long-flow-curve.csv flc.csv"),
    Job("inspect", "curve", "indent/curve.csv"),
    Job("inspect", "a million rows", "long-curve.csv"),
    Job("simulate indent", "default mesh", "", DP1000),
    Job("simulate indent", "a third of it", "", {**DP1000, "refine": 3}),
    Job("simulate weld", "60 indents", "laser", PAPER),
    Job("simulate weld", "84 indents", "spot", PAPER),
    Job("simulate nakajima", "usual pitch", "", SHEET),
    Job("simulate nakajima", "100,000 points a stage", "", {**SHEET, "pitch": 0.11}),
    Job("train indent", "60 runs", "", {**PAPER, "method": "paper", "runs": 60}),
    Job("train indent", "600 runs", "", {**PAPER, "method": "paper", "runs": 600}),
    Job("train flc", "21 specimens, 100 steps", "campaign-21", SHORT_TRAINING),
    Job("train flc", "210 specimens, 100 steps", "campaign-210", SHORT_TRAINING),
    Job("rig", "paper"),
    Job("examples", "all"),
]


def measure(words: list[str], times_itself: bool = False) -> tuple[float, float]:
    """Seconds, and the peak of memory in MB."""
    runs: list[tuple[float, float]] = []
    began = time.perf_counter()
    while len(runs) < 5 and time.perf_counter() - began < 4:
        shutil.rmtree("out", ignore_errors=True)
        start = time.perf_counter()
        # A child of this process would start with its peak of memory.
        done = subprocess.run(["/usr/bin/time", "-f%M", *words], capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(done.stderr)
        seconds = float(done.stdout) if times_itself else time.perf_counter() - start
        runs.append((seconds, int(done.stderr.split()[-1]) / 1e3))
    return min(runs)


def in_python(preparation: str, statement: str) -> tuple[float, float]:
    Path("job.py").write_text(TIMED.format(preparation, statement))
    return measure([sys.executable, "job.py"], times_itself=True)


def cell(seconds: float, memory_mb: float) -> str:
    return f"{seconds:.{3 if seconds < 0.1 else 2 if seconds < 10 else 0}f} s, {memory_mb:.0f} MB"


def print_row(job: Job) -> None:
    files, options = job.files.split(), {**job.options, "output": "out/put"}
    flags = [word for name, value in options.items() for word in Arguments().option(name, value)]
    command = measure([PROGRAM, *job.command.split(), *files, *flags])
    function = job.command.replace(" ", "_").replace("-", "_")
    python = in_python("import sheetlab", f"sheetlab.{function}(*{files}, **{options})")
    peer = ""
    if tables := job.tables():
        seconds, _ = in_python("import pandas", f"for name in {tables}: pandas.read_csv(name, comment='#')")
        peer = f"{seconds:.3f} s ({seconds / command[0]:.2g} x)"
    print(f"| `{job.command}` | {job.input} | {cell(*command)} | {cell(*python)} | {peer} |", flush=True)


def print_latencies() -> None:
    for pattern in "campaign-21/*", "many-points":
        latencies_ms = [
            json.loads(line)["latency_ms"]
            for folder in Path().glob(pattern)
            for line in subprocess.check_output([PROGRAM, "watch", folder, "--idle-timeout", "0"]).splitlines()
        ]
        median_ms, slow_ms = np.percentile(latencies_ms, [50, 99])
        print(f"watch on {pattern}: median {median_ms:.1f} ms, 99th percentile {slow_ms:.1f} ms")


def main() -> None:
    os.chdir(sys.argv[1])
    print("| Job | Input | Command | Python | pandas, loading alone |\n|---|---|---|---|---|")
    print(f"| `--version` | | {cell(*measure([PROGRAM, '--version']))} | | |")
    for job in JOBS:
        is_wanted = any(part in f"{job.command} {job.input}" for part in sys.argv[2:] or [""])
        if is_wanted and (job.files != "reference" or Path("reference").exists()):
            print_row(job)
    if not sys.argv[2:]:
        print_latencies()


if __name__ == "__main__":
    main()
