"""Writes small sound files of each kind, one folder a fuzz target: seeds.py SHEETLAB OUT."""

import json
import struct
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import h5py
import numpy as np

ROOT = Path(__file__).resolve().parents[1]
STORED = ROOT / "tests/io/files"


def table(head: str, columns: Iterable[Any], separator: str = ",", end: str = "\n") -> str:
    rows = [separator.join(f"{value:.5g}" for value in row) for row in np.column_stack(list(columns))]
    return end.join([*head.split("\n"), *rows, ""])


def indent_tables() -> dict[str, str]:
    force = np.concatenate([np.linspace(0, 120, 25), np.linspace(114, 0, 12)])
    depth = np.concatenate([0.3 * force[:25] ** 0.9, 22.3 - 0.03 * (120 - force[25:])])
    time = np.arange(len(force))
    x = np.linspace(-400, 400, 81)
    z = np.minimum(x**2 / 450 - 18, 3 * np.exp(-(abs(x) - 97) / 40))
    grid = np.linspace(-300, 300, 31)
    radius = np.hypot(*np.meshgrid(grid, grid))
    heights = np.minimum(radius**2 / 450 - 18, 3 * np.exp(-(radius - 97) / 40)).round(1)
    sdf = "aISO-1.0\nNumPoints = 31\nNumProfiles = 31\nXscale = 2E-5\nYscale = 2E-5\nZscale = 1E-6\n*"
    fischerscope = "A.hap\tName\nA.hap  26.05.2020\nhmax\t[um]\t22\nF\th\tt"
    return {
        "curve/plain.csv": table("test,time [s],depth [um],force [N]", [1 + 0 * time, time, depth, force]),
        "curve/german.csv": table("Titel\nKraft;Eindringtiefe\nN;µm", [force, depth], ";", "\r\n").replace(".", ","),
        "curve/fischerscope.txt": table(fischerscope, [1e3 * force, depth, time], "\t"),
        "curve/hysitron.txt": table("Number of Points = 37\nDepth (um) Load (N)", [depth, force], " "),
        "trace/plain.csv": table("x [um],z [um]", [x, z]),
        "trace/slanted.csv": table("x_um;y_um;z_um", [x, x / 9, z], ";"),
        "height-text/matrix.txt": table("", heights.T, " "),
        "height-text/points.xyz": table("x [um] y [um] z [um]", [time % 6, time // 6, depth], " "),
        "scans/ascii.sdf": table(sdf, heights.T, " ") + "*\n",
    }


def tensile_tables() -> dict[str, str]:
    strain = np.concatenate([np.linspace(0, 0.0014, 30), np.linspace(0.002, 0.55, 70) ** 2 + 0.0015])
    stress = np.minimum(210e3 * strain, 800 * (strain + 0.003) ** 0.18 / (1 + strain))
    zwick = "$A.ZSE\nMesslänge: 80 mm\nProbendicke a0: 1,5 mm\nProbenbreite b0: 20 mm\n$\n"
    zwick += "Standardweg\tBreitenänderung\tDehnung\tSpannung\twahre Spannung"
    plastic = np.linspace(0, 1, 12) ** 2
    flow = (800 * (plastic + 0.003) ** 0.18).round().tolist()
    curve = {"plastic_strain": plastic.round(3).tolist(), "stress_mpa": flow, "low_mpa": flow, "high_mpa": flow}
    result = {"flow_curve": {**curve, "draws_mpa": [flow]}, "rm_mpa": {"value": 490}, "supported_strain": 0.2}
    limits = {"minor": [-0.1, 0, 0.2], "major": [0.3, 0.2, 0.3]}
    return {
        "tensile/plain.csv": table("strain [%],stress [MPa]", [100 * strain, stress]),
        "tensile/zwick.tra": table(zwick, [80 * strain, 8 * strain, 100 * strain, 30 * stress, stress], "\t"),
        "results/flow.csv": table("plastic strain,stress [MPa]", [plastic, flow]),
        "results/flow.json": json.dumps({"schema": "sheetlab.flow-curve/1", **result, "inputs": [{"file": "a"}]}),
        "results/weld.json": json.dumps(
            {"schema": "sheetlab.weld/1", "zones": [{"name": "a", "kind": "base-metal", "flow": result}]}
        ),
        "results/limits.csv": table("minor strain [log],major strain [log]", limits.values()),
        "results/limits.json": json.dumps(
            {"schema": "sheetlab.flc/1", "recommended": {**limits, "band": {"low": limits, "high": limits}}}
        ),
    }


def forming_tables() -> dict[str, str]:
    ids = np.arange(42)
    x, y = 2.5 * (ids % 6), 2.5 * (ids // 6)
    place, strains, rest = [x, y, 0 * x], [0.1 + y / 200, -0.02 + 0 * x], [0 * x, y / 9, 0 * x]
    facets = "# Stage: 3\n# Time: 1 s\nindex_x,index_y,x [mm],y [mm],z [mm],major strain [%],minor strain [%],thinning"
    gom = '# Units: length:mm time:s\nstage;index;relative_time\n"a";3;1.5\nid;x;y;z;major_strain;minor_strain'
    time = np.arange(40)
    major = 0.004 * time + 0.1 * np.exp(time / 3 - 13)
    history = "specimen,stage,time [s],major strain [log],minor strain [log]"
    return {
        "stage/facets.csv": table(facets + " [%]", [ids % 6, ids // 6, *place, *strains, sum(strains)]),
        "stage/gom.csv": table(
            gom + ";displacement_x;displacement_y;displacement_z", [ids, *place, *strains, *rest], ";"
        ),
        "stage/section.csv": table(gom, [ids, 0 * x, ids / 2, 0 * x, *strains], ";"),
        "stage/vic3d.csv": table("X,Y,Z,U,V,W,e1,e2,sigma,x,y", [*place, *rest, *strains, 0 * x, 2 * x, 2 * y]),
        "lists/histories.csv": table(history, [0 * time, time, time, major, -major / 3]),
        "lists/traverse.csv": "x_mm,y_mm,file,test,force_n,hardness [HRC],zone\n0,0,a.csv,1,120,,base\n1,0,,,,35,\n",
        "lists/phases.csv": "specimen,stage,phase\nS1,0,homogeneous\nS1,70,transition\nS1,80,necking\n",
        "lists/images.csv": "file,kind,pixel size [um],sigma0 [MPa],r0 [MPa],r_inf [MPa],b,colour low [um]\n"
        "corpus/images.csv,photo,1,630,1100,390,72\n",
    }


def models() -> dict[str, str | bytes]:
    def matrix(rows: int, columns: int) -> dict[str, Any]:
        return {"rows": rows, "values": {"floats": rows * columns}}

    shapes = {
        "hidden": (11, 2),
        "output": (3, 4),
        "input_map": (10, 10),
        "input_range": (3, 10),
        "target_range": (3, 4),
    }
    network = {"farthest": 9, **{key: matrix(*shape) for key, shape in shapes.items()}}
    image = {"width_um": 500, "low_um": 0, "high_um": 1, "clusters": 5, "network": network, "images": 9}
    image |= {"trait_range": matrix(2, 3), "rendered": True, "sigma0_error": 0.1, "stress_error": 0.1}
    surrogate: dict[str, Any] = {"shape": "sphere", "range": matrix(19, 2), "error_moments": matrix(82, 82)}
    surrogate["layers"] = [matrix(2, 20), matrix(85, 3)]
    indent = {"format": "sheetlab.indent-model/1", "rig": 'base = "paper"', "networks": {"curve": network}}
    necking = {"format": "sheetlab.flc-model/1", "trunk": "compact", "provenance": "", "calibrated": True}
    necking |= {"transition": [0, 1], "necking": [0, 1], "axis": {"floats": 18}, "parameters": {"floats": 109200}}
    header = json.dumps({"weight": {"dtype": "F32", "shape": [2, 3], "data_offsets": [0, 24]}}).encode()
    return {
        "models/indent.json": json.dumps({**indent, "surrogate": surrogate, "image_networks": {"photo": image}}),
        "models/necking.json": json.dumps(necking),
        "models/paper.model": (ROOT / "models/paper.model").read_bytes().replace(b"sha256", b"unused"),
        "models/weights.safetensors": struct.pack("<Q", len(header)) + header + bytes(24),
    }


def x3p_parts(name: str) -> bytes:
    with zipfile.ZipFile(STORED / name) as archive:
        parts = b"\f".join(map(archive.read, archive.namelist()))
    return parts.replace(b">z.bin", b">bindata/data.bin").replace(b">valid.bin", b">bindata/valid.bin")


def write_istra4d(path: Path) -> None:
    rows, columns = 2.5 * np.indices((7, 6))
    with h5py.File(path, "w") as file:
        for name, values in {"coordinate_x": columns, "coordinate_y": rows, "mask": np.ones((7, 6), "u1")}.items():
            file[f"coordinates/{name}"] = values
        for name in "strain_p1", "strain_p2":
            file.create_dataset(f"strains/{name}", data=rows / 99, compression="gzip")


def main() -> None:
    program, out = sys.argv[1], Path(sys.argv[2])
    files: dict[str, str | bytes] = {**indent_tables(), **tensile_tables(), **forming_tables(), **models()}
    files |= {
        "settings/rig.toml": subprocess.check_output([program, "rig"]),
        "settings/preset.toml": 'base = "HBW2.5/187.5"\nmetal = "steel"\n[test]\ndepth_um = 9\n',
        "settings/campaign.toml": "heat = 4\n[section]\nsections = 3\n[specimens.S]\nonset_stage = 7\nleave_out = true",
        "settings/diameter": "0.41mm@588N",
        "settings/hardness": "210 HBW 2.5/187.5",
        **{f"x3p/{name}.parts": x3p_parts(name) for name in ("integers.x3p", "list.x3p")},
    }
    folders = {".x3p": "x3p", ".sdf": "scans", ".al3d": "scans"}
    for path in STORED.glob("[!.m]*"):
        files[f"{folders.get(path.suffix, 'images')}/{path.name}"] = path.read_bytes()
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content.encode() if isinstance(content, str) else content)
    for folder in "istra4d", "solver-runs":
        (out / folder).mkdir(exist_ok=True)
    write_istra4d(out / "istra4d/stage.h5")
    training = ["train", "indent", "--rig=paper", "--method=paper", "--runs=60", "--keep-runs", f"-o{out}/runs"]
    subprocess.check_output([program, *training])
    # Without their checksums' name, the records are read although they are changed.
    (out / "solver-runs/first").write_bytes((out / "runs.runs").read_bytes()[:8000].replace(b"sha256", b"unused"))
    for name in "runs", "runs.runs":
        (out / name).unlink()


if __name__ == "__main__":
    main()
