"""Times each job as a command and in Python, and the answers of `watch`: commands.py EXAMPLES [CAMPAIGN]."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import sheetlab

PROGRAM = Path("build/sheetlab").resolve()


def by_command(words: str) -> float:
    return seconds_of(lambda: subprocess.check_output([PROGRAM, *words.split(), "--json"]))


def seconds_of(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def main() -> None:
    os.chdir(sys.argv[1])
    curve, profile = "indent/curve.csv", "indent/profile.csv"
    sheetlab.indent(curve, profile, rig="paper", output="flow")
    jobs: dict[str, Callable[[], object]] = {
        f"indent {curve} {profile} --rig paper": lambda: sheetlab.indent(curve, profile, rig="paper"),
        "tensile tensile.csv": lambda: sheetlab.tensile("tensile.csv"),
        "weld weld/traverse.csv --rig paper": lambda: sheetlab.weld("weld/traverse.csv", rig="paper"),
        "flc campaign": lambda: sheetlab.flc("campaign"),
        "predict-flc flow-curve.csv --thickness 1": lambda: sheetlab.predict_flc("flow-curve.csv", thickness_mm=1),
        "predict-flc flow/result.json --thickness 1": lambda: sheetlab.predict_flc("flow/result.json", thickness_mm=1),
    }
    for words, job in jobs.items():
        runs = [(by_command(words), seconds_of(job)) for _ in range(2 if "weld" in words else 5)]
        command_s, python_s = np.min(runs, axis=0)
        print(f"{words:60} command {command_s:6.3f} s, Python {python_s:6.3f} s")

    latencies_ms = [
        json.loads(line)["latency_ms"]
        for folder in Path(sys.argv[2] if len(sys.argv) > 2 else "campaign").glob("S*")
        for line in subprocess.check_output([PROGRAM, "watch", folder, "--idle-timeout", "0"]).splitlines()
    ]
    median_ms, slow_ms = np.percentile(latencies_ms, [50, 99])
    print(f"watch, {len(latencies_ms)} stages: median {median_ms:.2f} ms, 99th percentile {slow_ms:.2f} ms")


if __name__ == "__main__":
    main()
