"""What makes a test count, and what the customer is told."""

from pathlib import Path

import exports
import numpy as np
import pytest
import sheetlab
from support import command, result_of


def fields_of(fields):
    values = fields.values
    return sheetlab.StrainFields(fields.times, values[..., 3], values[..., 4], positions_mm=values[..., :3])


@pytest.fixture(scope="module")
def sound(examples):
    return exports.Fields.read(examples / "campaign/S100_1")


def cracked_early(sound, rows, columns):
    """Long before any neck, a patch is lost and its rim leaps."""
    fields = sound.first(25)
    rim = (slice(max(rows.start - 1, 0), rows.stop + 1), slice(max(columns.start - 1, 0), columns.stop + 1))
    fields.values[(slice(23, None), *rim, 3)] += 0.1
    fields.values[23:, rows, columns] = np.nan
    return fields_of(fields)


def test_a_crack_with_no_neck_caps_the_curve(sound):
    result = sheetlab.flc({"S100_1": fields_of(sound), "S100_2": cracked_early(sound, slice(28, 31), slice(22, 36))})
    brittle = result["specimens"][1]
    assert brittle["limits"] == dict.fromkeys(brittle["limits"])
    assert brittle["fracture_limit"]["stage"] == 22
    assert result["recommended"]["method"] == ["fracture"]
    assert result.recommended.major[0] == brittle["fracture_limit"]["major"] < result.curves["section"].major[0]


@pytest.mark.parametrize(
    "rows, columns, reason", [(slice(28, 31), slice(0, 12), "edge"), (slice(6, 8), slice(5, 13), "from the apex")]
)
def test_a_crack_in_the_wrong_place_counts_for_no_method(sound, rows, columns, reason):
    result = sheetlab.flc(cracked_early(sound, rows, columns))
    (specimen,) = result.specimens
    assert not specimen.valid and len(result.recommended.major) == 0
    assert len(specimen.reasons) == 6 and all(reason in text for text in specimen.reasons.values())


def test_a_stopped_test_gets_its_last_phase(examples, sound):
    onset = sheetlab.Result((examples / "campaign/S100_1/result.json").read_text())["onset"]["stage"]
    early, late = (sheetlab.flc(fields_of(sound.first(onset + lead))).specimens[0] for lead in (-14, 6))
    assert not early.fractured and early.phase != "necking" and early.necking_probability < 0.05
    assert set(early.limits.values()) == {None}
    assert late.phase == "necking" and late.necking_probability > 0.9
    assert late.limits["siamese"].stage == pytest.approx(onset, abs=3)


def test_the_campaign_file_is_printed_and_obeyed(examples):
    Path("notes.toml").write_text(
        'Grade = "DP<1000>"\nheat = 481516\noperator = "Ä. B."\npunch_speed_mm_per_s = 5\n'
        '[specimens.S070_2]\nleave_out = "scratched"\n[specimens.s100_1]\nonset_stage = 30\n'
    )
    result = sheetlab.flc(examples / "campaign", campaign_file="notes.toml")
    assert (result["campaign"]["grade"], result["campaign"]["heat"]) == ("DP<1000>", "481516")
    assert "DP&#60;1000&#62;" in result.report_html and "Ä. B." in result.report_html
    recommended = result["recommended"]
    by_geometry = dict(
        zip(recommended["geometry"], zip(recommended["repeats"], recommended["method"], strict=True), strict=True)
    )
    assert by_geometry["S070"][0] == 2 and by_geometry["S100"] == (3, "section and manual")
    for words in (
        "punch speed lies outside",
        "scratched (S070_2)",
        "set by hand (S100_1)",
        "3 tests are valid (S070",
        "lubricant",
    ):
        assert any(words in line for line in result["departures"]), words
    majors = [one.limits["line-fit"].major for one in result.specimens if one.geometry == "S130"]
    curve = result["curves"]["line-fit"]
    assert curve["major_scatter"][curve["geometry"].index("S130")] == pytest.approx(np.std(majors, ddof=1))


@pytest.mark.parametrize(
    "text, message",
    [
        ("\n[specimens.S999_1]\nleave_out = true", "notes.toml:2: there is no specimen"),
        ("[specimens.S100_1]\nonset_stage = 900", "no intact stage 900"),
        ("lubricnt = 'oil'", "notes.toml:1: the key 'lubricnt' is unknown"),
    ],
)
def test_a_slip_in_the_campaign_file_is_an_error(examples, text, message):
    Path("notes.toml").write_text(text)
    assert message in command("flc", examples / "campaign/S100_1", "--campaign-file", "notes.toml", status=2)


def test_own_labels_move_the_onset_and_folds_hold_specimens_out(examples):
    rows = ["Specimen;Stage;Phase"]
    for folder in sorted((examples / "campaign").glob("S1*")):
        onset = sheetlab.Result((folder / "result.json").read_text())["onset"]["stage"]
        rows += [f"{folder.name};{onset - 12};diffuse", f"{folder.name};{onset - 7};Necking"]
        Path("own", folder.name).mkdir(parents=True)
        for stage in folder.glob("stage_*"):
            Path("own", folder.name, stage.name).symlink_to(stage)
    Path("labels.csv").write_text("\n".join(rows))
    training = result_of(
        *"train flc own --labels labels.csv --epochs 2 --steps 80 --cross-validate sequence -o m".split()
    )
    assert "6 labelled by the user" in training["trained_on"] and training["calibrated"]
    learned = [row for row in training["cross_validation"] if row["method"] == "siamese"]
    assert [row["specimens"] for row in learned] == [2, 2, 2, 6]
    assert not list(Path().glob("*.checkpoint"))
    own, shipped = (sheetlab.flc("own", method="siamese", model=model).specimens for model in ("m", None))
    shifts = [a.limits["siamese"].stage - b.limits["siamese"].stage for a, b in zip(own, shipped, strict=True)]
    assert np.mean(shifts) == pytest.approx(-7, abs=3)
