import subprocess
from pathlib import Path

import numpy as np
import pytest
import sheetlab
from ansys.dyna.core import Deck

STRAINS = np.r_[0, np.geomspace(1e-5, 1, 1500)]
STRESSES = 1250 * (0.002 + STRAINS) ** 0.14
FLOW = sheetlab.FlowTable(STRAINS, STRESSES)
LIMITS = sheetlab.Strains([-0.2, 0, 0.3], [0.5, 0.3, 0.4])
# Stress for 1 MPa, density of steel, rate for 1 per second.
UNITS = {"mm-t-s": (1, 7.85e-9, 1), "mm-kg-ms": (1e-3, 7.85e-6, 1e-3), "si": (1e6, 7850, 1)}

PULLED_CUBE = """*NODE, NSET=ALL
1, 0, 0, 0\n2, 1, 0, 0\n3, 1, 1, 0\n4, 0, 1, 0\n5, 0, 0, 1\n6, 1, 0, 1\n7, 1, 1, 1\n8, 0, 1, 1
*ELEMENT, TYPE=C3D8, ELSET=CUBE\n1, 1, 2, 3, 4, 5, 6, 7, 8
*NSET, NSET=LEFT\n1, 4, 5, 8\n*NSET, NSET=FRONT\n1, 2, 5, 6\n*NSET, NSET=BASE\n1, 2, 3, 4\n*NSET, NSET=TOP\n5, 6, 7, 8
*INCLUDE, INPUT=card.inp
*SOLID SECTION, ELSET=CUBE, MATERIAL=SHEET
*BOUNDARY\nLEFT, 1, 1\nFRONT, 2, 2\nBASE, 3, 3
"""
STEP = """*STEP, NLGEOM, INC=1000\n*STATIC\n0.02, 1, 1e-5, 0.02\n*BOUNDARY\nTOP, 3, 3, {}
*EL PRINT, ELSET=CUBE\nS, PEEQ\n*END STEP
"""


@pytest.mark.parametrize("units", UNITS)
def test_an_element_in_calculix_follows_the_flow_curve(units):
    card = sheetlab.card(FLOW, LIMITS, solver="calculix", units=units, r_values=[0.8, 1, 0.9], output="card.inp")
    assert sum("left out" in warning for warning in card.warnings) == 2
    Path("cube.inp").write_text(PULLED_CUBE + "".join(STEP.format(travel) for travel in (0.01, 0.1, 0.7)))
    log = subprocess.run(["ccx", "cube"], capture_output=True, text=True, check=True).stdout
    assert "WARNING" not in log and "ERROR" not in log
    rows = [line.split() for line in Path("cube.dat").read_text().splitlines() if line.split()[:2] == ["1", "1"]]
    stress = np.array([float(row[4]) for row in rows if len(row) >= 8]) / UNITS[units][0]
    strain = np.array([float(row[2]) for row in rows if len(row) == 3])
    assert strain[strain > 0].min() < 0.002 and strain.max() > 0.5
    errors = stress[strain >= 0.002] / (1250 * (0.002 + strain[strain >= 0.002]) ** 0.14) - 1
    print(f"greatest error {100 * abs(errors).max():.2f} %")
    assert abs(errors).max() < 0.005


def parsed(card):
    deck = Deck()
    deck.loads(card.text)
    assert not deck.string_keywords and max(map(len, card.text.splitlines())) <= 80
    return deck.keywords


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize("model", [24, 36, 37])
def test_ansys_reads_the_lsdyna_numbers_back(model, units):
    stress, density, rate = UNITS[units]
    options = {"r_values": [0.8, 1.1, 0.9], "rate": None if model == 37 else (40, 5), "id": 7, "curve_id": 55}
    material, flow, limits = parsed(sheetlab.card(FLOW, LIMITS, solver="lsdyna", units=units, mat=model, **options))
    assert (material.mid, material.ro, material.e, material.pr) == pytest.approx(
        (7, density, 210e3 * stress, 0.3), rel=1e-6, abs=0
    )
    expected = {
        24: {"lcss": 55, "c": 40 * rate, "p": 5, "sigy": STRESSES[0] * stress},
        36: {"hr": 3, "m": 6, "r00": 0.8, "r45": 1.1, "r90": 0.9, "lcid": 55},
        37: {"r": 0.975, "hlcid": 55, "icfld": 56},
    }[model]
    assert {key: getattr(material, key) for key in expected} == pytest.approx(expected, rel=1e-4)
    assert (flow.lcid, flow.lcint, limits.lcid) == (55, 1001, 56)
    assert np.interp(STRAINS, *flow.curves.to_numpy().T) == pytest.approx(STRESSES * stress, rel=3e-4)
    assert limits.curves.to_numpy().tolist() == [[-0.2, 0.5], [0, 0.3], [0.3, 0.4]]


def keywords(text, comment):
    return [line for line in text.splitlines() if not line.startswith(comment)]


def test_abaqus_gets_its_orders_and_hills_ratios():
    lines = keywords(sheetlab.card(FLOW, LIMITS, solver="abaqus", r_values=[2, 1.5, 2.5]).text, "**")
    assert lines[lines.index("*DAMAGE INITIATION, CRITERION=FLD") + 1 :] == ["0.5, -0.2", "0.3, 0.0", "0.4, 0.3"]
    r11, r22, r33, r12, _, _ = (1 / float(ratio) ** 2 for ratio in lines[lines.index("*POTENTIAL") + 1].split(","))
    f, g, h, n = (r22 + r33 - r11) / 2, (r33 + r11 - r22) / 2, (r11 + r22 - r33) / 2, 1.5 * r12
    assert (h / g, n / (f + g) - 0.5, h / f) == pytest.approx((2, 1.5, 2.5))


def test_radioss_fields_stand_in_their_columns():
    lines = keywords(sheetlab.card(FLOW, LIMITS, solver="radioss", units="mm-kg-ms", rate=(100, 2)).text, "#")

    def fields(line, width):
        return [float(line[start : start + width]) for start in range(0, len(line), width)]

    assert lines[:2] == ["/MAT/LAW36/1", "SHEET"] and fields(lines[3], 20)[:2] == [210, 0.3]
    assert int(lines[4][:10]) == 5 and fields(lines[6], 10) == [101] * 5
    assert fields(lines[7], 20) == pytest.approx(1 + (np.array(fields(lines[8], 20)) / 0.1) ** 0.5)
    assert lines[9] == "/FAIL/FLD/1" and fields(lines[10][:20], 10) == [102, 4]
    assert fields(lines[-1], 20) == [0.3, 0.4]


@pytest.mark.parametrize("solver, comment", [("lsdyna", "$"), ("abaqus", "**"), ("calculix", "**"), ("radioss", "#")])
def test_a_name_cannot_break_the_card(solver, comment):
    name = "/END, a=b\n*END\r#include x\u2028" + "*" * 200
    plain, wild = (sheetlab.card(FLOW, solver=solver, name=one).text for one in ("SHEET", name))
    changed = [b for a, b in zip(keywords(plain, comment), keywords(wild, comment), strict=True) if a != b]
    assert all(line.removeprefix("*MATERIAL, NAME=").isidentifier() for line in changed)
    assert wild.isascii() and "\n#include" not in wild and "quasi-static" in wild


def test_a_weld_gives_a_material_a_zone_and_the_bounds_lie_in_order(examples):
    weld = sheetlab.weld(examples / "weld/traverse.csv", rig="paper")
    materials = [one for one in parsed(sheetlab.card(weld, LIMITS, solver="lsdyna")) if one.keyword == "MAT"]
    assert [one.mid for one in materials] == [1, 2, 3, 4]
    assert [one.sigy for one in materials] == pytest.approx([zone.flow.stress_mpa[0] for zone in weld.zones])
    assert ["NLP" in one.subkeyword for one in materials] == [zone.kind == "base-metal" for zone in weld.zones]
    flow = weld.zones[0].flow
    yields = [parsed(sheetlab.card(flow, solver="lsdyna", bound=bound))[0].sigy for bound in ("lower", "upper")]
    assert yields == pytest.approx([edge[0] for edge in flow.interval_mpa])
    assert f"plastic strain of {flow.supported_strain:.3g}" in sheetlab.card(flow, solver="abaqus").text


def test_aluminium_never_gets_steels_constants():
    soft = sheetlab.FlowTable([0, 0.1, 1], [110, 240, 320])
    (material, _) = parsed(sheetlab.card(soft, solver="lsdyna"))
    assert (material.e, material.ro) == pytest.approx((70e3, 2.7e-9), abs=0, rel=1e-6)


def test_a_row_with_no_strain_is_counted_in_a_warning():
    result = sheetlab.check(LIMITS, sheetlab.Strains([0.0, 0.0], [0.05, float("nan")]))
    assert any("no strain (1)" in warning for warning in result.warnings)


def test_a_part_is_checked_where_its_margin_is_least():
    Path("part.csv").write_text("Element;x [mm];y [mm];e1 [%];e2 [%]\n7;0;0;10;0\n8;5;1;32;0\n9;9;2;45;-10\n")
    with pytest.raises(sheetlab.InputError, match="--strain-measure"):
        sheetlab.check(LIMITS, "part.csv")
    result = sheetlab.check(LIMITS, "part.csv", strain_measure="engineering")
    assert result.verdict == "marginal" and result.least_margin == pytest.approx(0.3 - np.log(1.32), abs=1e-6)
    assert (result["least"]["point"], result["least"]["position_mm"]) == ("Element 8", [5, 1, 0])
    beyond = sheetlab.check(LIMITS, sheetlab.Strains([0.45], [0.46]))
    assert beyond.verdict == "fails" and "outside the curve" in beyond.warnings[0]
