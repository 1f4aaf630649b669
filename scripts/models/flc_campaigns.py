"""Simulates the campaigns behind the shipped necking model: flc_campaigns.py train|test|plc FOLDER [JOBS].

`plc` is `test` with travelling bands. Every specimen draws its own width, mesh, imperfection and camera from a
seeded stream. Finished ones are kept, so an interrupted run resumes.
"""

import math
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROGRAM = os.environ.get("SHEETLAB", "build/sheetlab")
ALUMINIUM = "--modulus 70 --yield-function barlat89 --barlat-exponent 8"
BARLAT = "--yield-function barlat89"

# Round numbers typical of each class of sheet, not measurements of a grade.
MATERIALS = {
    "train": {
        "interstitial-free": "--swift 560 0.004 0.26 --r-values 2.0 1.7 2.4 --rate-sensitivity 0.016 " + BARLAT,
        "mild": "--swift 530 0.008 0.21 --r-values 1.7 1.2 1.9 --rate-sensitivity 0.012 " + BARLAT,
        "mild-hill": "--voce 170 130 170 12 --r-values 1.4 1.1 1.6 --rate-sensitivity 0.010",
        "bake-hardening": "--swift 600 0.012 0.18 --r-values 1.5 1.1 1.7 --rate-sensitivity 0.009 " + BARLAT,
        "micro-alloyed": "--swift 720 0.02 0.13 --r-values 0.8 1.1 1.0 --rate-sensitivity 0.007",
        "dual-phase-soft": "--swift 930 0.003 0.19 --r-values 0.9 0.9 1.1 --rate-sensitivity 0.006 " + BARLAT,
        "dual-phase-hard": "--swift 1500 0.001 0.09 --r-values 0.7 1.0 0.8 --rate-sensitivity 0.003 " + BARLAT,
        "complex-phase": "--voce 680 220 170 35 --rate-sensitivity 0.004 --yield-function mises",
        "martensitic": "--swift 1750 0.001 0.055 --r-values 0.9 1.0 0.9 --rate-sensitivity 0.002 " + BARLAT,
        "retained-austenite": "--swift 1380 0.01 0.24 --r-values 0.9 0.9 1.1 --rate-sensitivity 0.004 " + BARLAT,
        "austenitic": "--swift 1400 0.03 0.38 --r-values 0.9 1.2 0.9 --rate-sensitivity 0.008 " + BARLAT,
        "ferritic-stainless": "--voce 320 190 210 15 --r-values 1.1 0.9 1.5 --rate-sensitivity 0.011 " + BARLAT,
        "al-mg-si": "--voce 125 70 165 10 --r-values 0.75 0.5 0.7 --rate-sensitivity 0.001 " + ALUMINIUM,
        "al-mg-si-aged": "--voce 240 60 90 14 --r-values 0.6 0.55 0.8 --rate-sensitivity 0 " + ALUMINIUM,
        "al-mg": "--swift 560 0.008 0.3 --r-values 0.7 0.85 0.75 --rate-sensitivity 0 " + ALUMINIUM,
        "al-mn": "--swift 210 0.004 0.2 --r-values 0.65 0.7 0.55 --rate-sensitivity 0.004 " + ALUMINIUM,
    },
    "test": {
        "deep-drawing": "--swift 545 0.006 0.235 --r-values 1.9 1.5 2.2 --rate-sensitivity 0.014 " + BARLAT,
        "high-strength": "--voce 520 330 300 22 --r-values 0.85 1.0 1.0 --rate-sensitivity 0.005 " + BARLAT,
        "aluminium": "--voce 140 55 175 9 --r-values 0.8 0.6 0.65 --rate-sensitivity 0.0005 " + ALUMINIUM,
    },
}
WIDTH_RANGES_MM = [(20, 36), (36, 60), (60, 80), (80, 100), (100, 118), (118, 136), (140, 200)]


def log_uniform(stream: random.Random, low: float, high: float) -> float:
    return low * math.pow(high / low, stream.random())


def varied_options(stream: random.Random) -> dict[str, float]:
    pitch_mm = log_uniform(stream, 0.33, 0.8)
    return {
        "thickness": stream.uniform(0.7, 2.0),
        "friction": log_uniform(stream, 0.005, 0.05),
        "imperfection": log_uniform(stream, 0.002, 0.012),
        "imperfection-length": log_uniform(stream, 1.2, 6.0),
        "crack-excess": stream.uniform(0.35, 0.8),
        "element-size": log_uniform(stream, 0.5, 1.0),
        "inertia": log_uniform(stream, 7e-4, 2.5e-3),
        "frame-rate": log_uniform(stream, 12, 40),
        "pitch": pitch_mm,
        "window": 3 if pitch_mm > 0.6 or stream.random() < 0.2 else 5,
        "noise": log_uniform(stream, 0.0002, 0.0022),
    }


def commands(part: str, root: Path) -> list[list[str]]:
    found = []
    for repeat in range(1, 4):
        for name, material in MATERIALS["train" if part == "train" else "test"].items():
            for low, high in WIDTH_RANGES_MM:
                width = round(random.Random(f"{name} {low} {repeat if part == 'train' else 0}").uniform(low, high))
                # As in a lab, a test campaign keeps one set-up for all repeats of a width.
                options = varied_options(random.Random(f"{name} {width} {repeat if part == 'train' else 0}"))
                stream = random.Random(f"{name} {width} {repeat} specimen")
                folder = root / name / f"S{width:03d}_{repeat}"
                words = f"{material} --width {width} --threads 1 --seed {int(stream.random() * 1e9)}".split()
                words += [f"--{key}={value:.4g}" for key, value in options.items()]
                if part == "plc" or (part == "train" and stream.random() < (0.6 if name == "al-mg" else 0.2)):
                    words.append("--plc")
                if not (folder / "result.json").exists():
                    found.append([PROGRAM, "simulate", "nakajima", *words, "-o", str(folder)])
    return found


def simulate(command: list[str]) -> None:
    print(command[-1], subprocess.check_output(command, text=True), end="", flush=True)


if __name__ == "__main__":
    with ThreadPoolExecutor(int(sys.argv[3]) if len(sys.argv) > 3 else os.cpu_count()) as pool:
        list(pool.map(simulate, commands(sys.argv[1], Path(sys.argv[2]))))
