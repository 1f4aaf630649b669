"""Simulates the benchmark's inputs, of the usual size and far larger, from seeds of their own: inputs.py FOLDER."""

import os
import struct
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sheetlab
from PIL import Image
from scipy import ndimage

SEED = 9001
RANDOM = np.random.default_rng(SEED)
SHEET: dict[str, Any] = {
    "swift": (940, 0.004, 0.16),
    "thickness_mm": 1.2,
    "yield_function": "barlat89",
    "friction": 0.01,
}


def finer(source: str, target: str, rows: int, noise: dict[str, float]) -> None:
    table = pd.read_csv(source)
    places = np.linspace(0, len(table) - 1, rows)
    fine = {
        name: np.interp(places, table.index, table[name]) + RANDOM.normal(0, noise.get(name, 0), rows) for name in table
    }
    pd.DataFrame(fine).to_csv(target, index=False, float_format="%.8g")


def indents() -> None:
    finer("indent/curve.csv", "long-curve.csv", 1_000_000, {"depth [um]": 0.02, "force [N]": 0.02})
    finer("indent/profile.csv", "long-profile.csv", 1_000_000, {"z [um]": 0.03})
    head, data = Path("indent/height-map.sdf").read_text().split("*")[:2]
    heights_nm = np.array([line.replace("BAD", "nan").split() for line in data.strip().splitlines()], float)
    heights_nm = ndimage.zoom(heights_nm, 14, order=1, grid_mode=True, mode="nearest")
    pitch_m = float(head.split("Xscale =")[1].split()[0]) / 14
    header = (
        b"bISO-1.0" + bytes(34) + struct.pack("<2H4d3B", *heights_nm.shape[::-1], pitch_m, pitch_m, 1e-9, 0, 0, 7, 0)
    )
    Path("large-map.sdf").write_bytes(header + heights_nm.tobytes())
    photo = Image.open("indent/photo.png")
    photo.resize((8 * photo.width, 8 * photo.height), Image.Resampling.BICUBIC).save("large-photo.png")


def weld_map() -> None:
    """The traverse again and again along the seam, with fresh noise."""
    traverse = pd.read_csv("weld/traverse.csv")
    rows = pd.concat([traverse.assign(y_mm=traverse.y_mm + 4 * k) for k in range(17)], ignore_index=True)[:1000]
    Path("weld-map").mkdir()
    for k, name in enumerate(rows.file):
        finer(f"weld/{name}", f"weld-map/{k}.csv", len(pd.read_csv(f"weld/{name}")), {"depth [um]": 0.005})
    rows.assign(file=[f"{k}.csv" for k in rows.index]).to_csv("weld-map/traverse.csv", index=False)


def tables() -> None:
    finer("tensile.csv", "long-tensile.csv", 1_000_000, {"stress [MPa]": 0.3, "strain [%]": 3e-4})
    finer("flow-curve.csv", "long-flow-curve.csv", 1_000_000, {})
    minor = RANDOM.uniform(-0.1, 0.1, 1_000_000)
    strains = {"minor strain [log]": minor, "major strain [log]": abs(minor) + RANDOM.uniform(0, 0.1, len(minor))}
    pd.DataFrame(strains).to_csv("large-part.csv", index_label="element", float_format="%.5f")


def campaigns() -> None:
    Path("campaign-210").mkdir()
    for k, width_mm in enumerate(np.repeat([30, 50, 70, 90, 110, 130, 200], 3)):
        folder = Path(f"campaign-21/S{width_mm:03}_{k % 3 + 1}")
        sheetlab.simulate_nakajima(width_mm=width_mm, seed=SEED + k, output=folder, **SHEET)
        for copy in "ABCDEFGHIJ":
            Path("campaign-210", copy + folder.name).symlink_to(".." / folder)
    sheetlab.simulate_nakajima(width_mm=200, frame_rate=99, dense_stages=2000, seed=SEED, output="many-stages", **SHEET)
    sheetlab.simulate_nakajima(width_mm=70, pitch=0.11, window=9, seed=SEED, output="many-points", **SHEET)


def main() -> None:
    folder = Path(sys.argv[1])
    sheetlab.examples(output=folder, seed=SEED)
    os.chdir(folder)
    for make in indents, weld_map, tables, campaigns:
        make()
    sheetlab.indent("indent/curve.csv", rig="paper", output="flow")


if __name__ == "__main__":
    main()
