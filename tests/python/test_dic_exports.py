import json
import shutil
from pathlib import Path

import exports
import numpy as np
import pytest
from support import REFERENCE, command, needs_reference, result_of


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "S070_1"
    material = "--swift 900 0.004 0.17 --yield-function barlat89 --friction 0.01 --width 70 --thickness 1"
    truth = result_of("simulate", "nakajima", *material.split(), "--dense-stages", 60, "--seed", 6, "-o", folder)
    yield exports.Fields.read(folder), result_of("flc", folder)["specimens"][0], truth
    shutil.rmtree(folder)


def assert_same_limits(found, expected, methods, tolerance=0.005):
    assert found["last_intact_stage"] == expected["last_intact_stage"]
    for method in methods:
        for strain in "major", "minor":
            assert found["limits"][method][strain] == pytest.approx(expected["limits"][method][strain], abs=tolerance)


@pytest.mark.parametrize(
    "write, measure",
    [
        (exports.gom, "log"),
        (exports.gom, "technical per cent"),
        (exports.gom, "stretch"),
        (exports.gom_coordinates, None),
        (exports.vic3d, "green"),
        (exports.istra4d, "log per mille"),
    ],
)
def test_every_dialect_and_measure_gives_the_same_limit(simulated, write, measure):
    fields, expected, _ = simulated
    write(fields.moved(), "export", measure)
    found = result_of("flc", "export")["specimens"][0]
    # Strains from bare coordinates have noise of their own, which a threshold on two frames' rate feels.
    assert_same_limits(found, expected, ["siamese", "line-fit", "section"] + ["rate-ratio"] * bool(measure))
    assert found["crack_from_apex_mm"] == pytest.approx(expected["crack_from_apex_mm"], abs=1)


@pytest.mark.parametrize("write", [exports.gom, exports.gom_coordinates])
def test_a_triangle_mesh_gives_nearly_the_same_limit(simulated, write):
    fields, expected, _ = simulated
    write(fields.on_triangles(1.3).moved(), "export", "green")
    found = result_of("flc", "export")["specimens"][0]
    assert_same_limits(found, expected, ["siamese"], 0.012)
    # The mesh is coarser than the grid, and the classic methods feel the pitch.
    assert_same_limits(found, expected, ["line-fit", "section"], 0.02)


def test_sections_serve_every_method_that_needs_no_field(simulated):
    fields, expected, truth = simulated
    middle = truth["neck"]["index_x"]
    exports.gom_sections(fields, "campaign/S070_1", "technical per cent", [middle - 4, middle, middle + 4])
    found = result_of("flc", "campaign")["specimens"][0]
    assert_same_limits(found, expected, ["line-fit", "section", "rate-ratio"], 0.01)
    assert "full strain fields" in found["reasons"]["siamese"]


def test_the_measure_is_asked_for_only_where_the_coordinates_do_not_tell(simulated):
    fields, expected, _ = simulated
    still = fields.first(len(fields.times))
    still.values[..., :3] = fields.values[0, ..., :3]
    exports.gom(still, "export", "green")
    assert "--strain-measure" in command("flc", "export", status=2)
    assert_same_limits(result_of("flc", "export", "--strain-measure", "green")["specimens"][0], expected, ["siamese"])


def test_coordinates_that_start_deformed_are_refused(simulated):
    exports.gom_coordinates(simulated[0], "export")
    for stage in range(10):
        Path(f"export/plate_{stage:04}.csv").unlink()
    assert "reference stage" in command("flc", "export", status=2)


def flat_tensile_test():
    """A 12.5 mm strip that necks diffusely, then in a band, and parts after stage 79."""
    along, across = np.meshgrid(np.arange(-30, 30, 0.25), np.arange(-6, 6, 0.25))
    stages = []
    for k in range(90):
        late = max(min(k, 79) - 62, 0) / 17
        band = along - 3 - 0.5 * across * late
        major = (
            0.003 * min(k, 64)
            + 0.3 * late**2 * np.exp(-((along - 3) ** 2) / 72)
            + 0.2 * late**6 * np.exp(-(band**2) / 5)
        )
        x = np.cumsum(np.exp(major), 1) * 0.25 + (k > 79) * (band > 0) * (k - 78)
        y = across * np.exp(-0.5 * np.minimum(major, 0.003 * min(k, 64) + 0.15 * late**2))
        stages.append(np.dstack([x, y, 0 * x, major, -major / 2]))
    return exports.Fields(np.r_[0, 20 + 0.5 * np.arange(89)], np.array(stages)).on_triangles(3.5).moved()


def test_a_flat_specimen_with_axis_strains_and_a_shrunken_stage_needs_no_options():
    fields = flat_tensile_test()
    random = np.random.default_rng(2)
    for k, stage in enumerate(fields.values):
        table = exports.with_ids(stage)
        table[:, 1:4] += random.normal(0, 0.0007, (len(table), 3))
        titles = "id;x;y;z" if k == 80 else "id;x;y;z;epsilon_x;epsilon_y"
        table = table[random.random(len(table)) < 0.2, :4] if k == 80 else table
        exports.save(
            Path(f"flat/Fläche_{fields.times[k]:.3f} s.csv"), exports.gom_head(k, fields.times[k]) + titles, table, ";"
        )
    for shrunken_stage_exists in True, False:
        found = result_of("flc", "flat")["specimens"][0]
        assert (found["fractured"], found["last_intact_stage"], found["valid"]) == (True, 79, True)
        for method in "siamese", "line-fit":
            assert 62 <= found["limits"][method]["stage"] <= 79
        assert json.loads(command("watch", "flat").splitlines()[-1])["stage"] == (80 if shrunken_stage_exists else 81)
        Path(f"flat/Fläche_{fields.times[80]:.3f} s.csv").unlink(missing_ok=True)


def test_a_damaged_hdf5_file_is_named(simulated):
    exports.istra4d(simulated[0].first(1), "export", "log")
    file = Path("export/series_step_0.hdf5")
    assert result_of("inspect", file)["dialect"] == "Istra4D"
    file.write_bytes(file.read_bytes()[:5000])
    assert "series_step_0.hdf5: the HDF5 file is damaged" in command("inspect", file, status=2)


@needs_reference
def test_real_exports_give_their_sources_values():
    folder = REFERENCE / "real/dic-exports"
    facts = {name: result_of("inspect", folder / f"{name}.csv") for name in ["vic3d_final", "gom_0001", "gom_0151"]}
    assert [(one["kind"], one["points"], one["valid"]) for one in facts.values()] == [
        ("dic-stage", 4212, 3317),
        ("dic-stage", 4090, 4090),
        ("dic-stage", 4064, 4064),
    ]
    assert (facts["gom_0001"]["stage"], facts["gom_0151"]["stage"]) == (1, 151)
    assert (facts["vic3d_final"]["greatest_major"], facts["vic3d_final"]["least_minor"]) == pytest.approx(
        (0.00299769, -0.010391)
    )


@needs_reference
def test_measured_histories_neck_between_the_authors_limits_and_the_crack():
    folder = REFERENCE / "real/surfalex"
    theirs = np.genfromtxt(folder / "authors_limits.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")
    assert result_of("inspect", folder / "paths.csv")["rows"] == 2641
    curve = result_of("flc", folder / "paths.csv")["curves"]["line-fit"]
    assert curve["repeats"] == [3] * 6
    for width, major in zip(curve["geometry"], curve["major"], strict=True):
        rows = theirs[(theirs["width_mm"] == int(width)) & (theirs["section"] == 0)]
        first, second, last = (
            rows[rows["method"] == method]["major_strain_log"].mean()
            for method in ["first_derivative", "second_derivative", "last_before_crack"]
        )
        assert max(first, second) < major < last
