"""What must leave a result alone: the units, the zero point, the way a specimen lies, and the number of threads."""

from pathlib import Path

import numpy as np
import pytest
from exports import Fields, save
from PIL import Image
from support import command, result_of

LENGTHS_UM = {"nm": 1e-3, "µm": 1, "mm": 1e3, "m": 1e6, "in": 25400}
FORCES_N = {"mN": 1e-3, "N": 1, "kN": 1e3, "kgf": 9.80665, "lbf": 4.4482216152605}
STRESSES_MPA = {"Pa": 1e-6, "N/mm²": 1, "GPa": 1e3, "ksi": 6.894757293}
SEEDS = range(3)


def columns(path):
    return np.loadtxt(path, delimiter=",", skiprows=1).T


def in_random_units(random, **quantities):
    titles, values = [], []
    for name in random.permutation(list(quantities)):
        column, units = quantities[name]
        titles.append(f"{name} [{(unit := random.choice(list(units)))}]")
        values.append(column / units[unit])
    save(Path("changed.csv"), ",".join(titles), np.transpose(values), ",")
    return "changed.csv"


def stresses(*words):
    curve = result_of(*words)["flow_curve"]
    return np.interp([0.002, 0.02, 0.1, 0.2], curve["plastic_strain"], curve["stress_mpa"])


def assert_same_indent(changed, original):
    """The sampler's own scatter sets the tolerance of `bayes`."""
    for method, tolerance in ("paper", 1e-3), ("bayes", 0.015):
        found, expected = (
            stresses("indent", "--rig=paper", "--method", method, *words) for words in (changed, original)
        )
        np.testing.assert_allclose(found, expected, rtol=tolerance)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_curve_in_other_units_signs_and_from_another_zero(examples, seed):
    random = np.random.default_rng(seed)
    _, force, depth = columns(examples / "indent/curve.csv")
    depth = random.choice([-1, 1]) * depth + random.uniform(-500, 500)
    changed = in_random_units(random, force=(random.choice([-1, 1]) * force, FORCES_N), depth=(depth, LENGTHS_UM))
    assert_same_indent([changed], [examples / "indent/curve.csv"])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_trace_in_other_units_mirrored_shifted_and_tilted(examples, seed):
    random = np.random.default_rng(seed)
    x, z = columns(examples / "indent/profile.csv")
    z = z + random.uniform(-500, 500) + random.uniform(-1e-4, 1e-4) * x
    changed = in_random_units(random, x=(random.uniform(-1e3, 1e3) - x, LENGTHS_UM), z=(z, LENGTHS_UM))
    assert_same_indent([changed], [examples / "indent/profile.csv"])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tensile_test_in_other_units_and_from_another_zero(examples, seed):
    random = np.random.default_rng(seed)
    strain, stress = columns(examples / "tensile.csv")
    strain = strain + random.uniform(-0.2, 0.2)
    changed = in_random_units(random, strain=(strain, {"%": 1, "mm/mm": 100}), stress=(stress, STRESSES_MPA))
    np.testing.assert_allclose(stresses("tensile", changed), stresses("tensile", examples / "tensile.csv"), rtol=1e-4)


def lying_otherwise(field, way):
    """The seven other ways in which a square can lie."""
    return np.rot90(np.flip(field, 0) if way > 3 else field, way)


@pytest.mark.parametrize("way", [1, 2, 4, 7])
def test_a_turned_or_mirrored_scan_and_photo(examples, way):
    head, data = (examples / "indent/height-map.sdf").read_text().split("*")[:2]
    heights = np.array([line.split() for line in data.strip().splitlines()])
    heights = lying_otherwise(heights, way)
    head += f"NumProfiles = {len(heights)}\nNumPoints = {len(heights[0])}\n"
    Path("map.sdf").write_text(head + "*\n" + "\n".join(map(" ".join, heights)) + "\n*\n")
    np.testing.assert_allclose(
        *(stresses("indent", "--rig=paper", path) for path in ("map.sdf", examples / "indent/height-map.sdf")),
        rtol=0.015,
    )
    Image.fromarray(lying_otherwise(np.array(Image.open(examples / "indent/photo.png")), way)).save("photo.png")
    found, expected = (
        result_of("inspect", path)["diameter_px"] for path in ("photo.png", examples / "indent/photo.png")
    )
    assert found == pytest.approx(expected, rel=2e-3)


def limits_of(fields, folder, unit="mm", start_s=0):
    for k, stage in enumerate(fields.values):
        table = np.dstack([*np.indices(stage.shape[:2])[::-1], stage]).reshape(-1, 7)
        table[:, 2:5] *= 1e3 / LENGTHS_UM[unit]
        head = f"# Time: {fields.times[k] + start_s} s\nindex_x,index_y,x [{unit}],y [{unit}],z [{unit}],"
        save(Path(folder, f"{k}.csv"), head + "major strain [log],minor strain [log]", table, ",")
    limits = result_of("flc", folder)["specimens"][0]["limits"]
    return {method: limit and limit["major"] for method, limit in limits.items()}


@pytest.mark.parametrize(
    ("name", "way", "unit"), [("S030_1", 1, "m"), ("S070_2", 4, "in"), ("S100_3", 7, "µm"), ("S130_1", 2, "mm")]
)
def test_a_turned_or_mirrored_strain_field_in_other_axes_and_units(examples, name, way, unit):
    fields = Fields.read(examples / "campaign" / name)
    changed = fields.moved()
    changed.values = np.array([lying_otherwise(stage, way) for stage in changed.values])
    assert limits_of(changed, "changed", unit, start_s=1000) == pytest.approx(limits_of(fields, "original"), abs=0.002)


@pytest.mark.parametrize(
    "words",
    [
        "indent --rig paper indent/curve.csv indent/height-map.sdf",
        "indent --rig paper --method paper --photo indent/photo.png --pixel-size 1",
        "calibrate --rig paper indent/curve.csv --reference tensile.csv",
        "weld weld/traverse.csv --rig paper --method paper",
        "flc campaign",
        "predict-flc flow-curve.csv --thickness 1 --calibrate-on flc.csv --rate-sensitivity 0.005",
        "simulate indent --rig paper --voce 630 1100 390 72 --lab --images",
        "simulate nakajima --swift 1050 0.003 0.17 --width 50 --thickness 1 --element-size 1",
    ],
)
def test_one_thread_writes_the_same_bytes_as_two(examples, tmp_path, monkeypatch, words):
    monkeypatch.chdir(examples)
    outputs = []
    for threads in "12":
        command(*words.split(), "--threads", threads, "-o", tmp_path / threads / "out")
        outputs.append({path.name: path.read_bytes() for path in (tmp_path / threads).rglob("*") if path.is_file()})
    assert outputs[0]
    assert outputs[0] == outputs[1]
