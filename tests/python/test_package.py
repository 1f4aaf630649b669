import inspect
import json
import os
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

import jsonschema
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import referencing
import sheetlab
from sheetlab._call import FLAGS
from support import BUILD, PROGRAM, ROOT, command, result_of

GROUPS = {"simulate": ["indent", "weld", "nakajima"], "train": ["indent", "flc"]}


def commands():
    names = re.findall(r"^  ([a-z-]+) ", command("--help").split("Subcommands:")[1].split("Example")[0], re.M)
    return [[name, *below] for name in names for below in ([[one] for one in GROUPS[name]] if name in GROUPS else [[]])]


def validate(result):
    command("schemas", "-o", "schemas")
    schemas = {file.name: json.loads(file.read_text()) for file in Path("schemas").iterdir()}
    registry = referencing.Registry().with_contents(schemas.items())
    schema = schemas[re.fullmatch(r"sheetlab\.(.*)/1", result["schema"])[1] + ".schema.json"]
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema, registry=registry)
    validator.validate(result)
    assert not validator.is_valid({key: value for key, value in result.items() if key != "inputs"})


@pytest.mark.parametrize("words", commands(), ids=" ".join)
def test_the_example_in_each_help_runs_and_fits_its_schema(examples, words):
    example = command(*words, "--help").split("sheetlab " + " ".join(words))[-1].strip()
    for entry in examples.iterdir():
        Path(entry.name).symlink_to(entry)
    quick = {"train indent": " --runs 60 --method paper", "train flc": " --epochs 1 --steps 40", "watch": " -o out"}
    example += quick.get(" ".join(words), "") + " --json" * (words != ["completion"])
    text = subprocess.run(
        f"{PROGRAM} {' '.join(words)} {example}", shell=True, stdout=subprocess.PIPE, check=True
    ).stdout
    if words == ["completion"]:
        probe = 'source sheetlab.bash; COMP_WORDS=(sheetlab {}); COMP_CWORD={}; _sheetlab; echo "${{COMPREPLY[@]}}"'
        for typed, expected in ("pre", "predict-flc"), ("simulate na", "nakajima"), ("card a.json --sol", "--solver"):
            found = subprocess.check_output(["bash", "-c", probe.format(typed, len(typed.split()))], text=True)
            assert found.strip() == expected
    else:
        validate(json.loads(Path("out/result.json").read_text() if words == ["watch"] else text))


@pytest.mark.parametrize("words", [one for one in commands() if one[0] not in ("completion", "schemas")], ids=" ".join)
def test_each_function_has_the_options_of_its_command(words):
    parameters = inspect.signature(getattr(sheetlab, "_".join(words).replace("-", "_"))).parameters
    keywords = {name for name, one in parameters.items() if one.kind == one.KEYWORD_ONLY} - {"progress", "on_stage"}
    flags = {FLAGS.get(name, name.replace("_", "-")) for name in keywords}
    options = set(re.findall(r"^  (?:-\w,)?--([a-z0-9-]+)", command(*words, "--help"), re.M))
    assert flags <= options
    assert "more" in parameters or options - flags <= {"help", "json", "threads", "seed"}


def test_a_typo_gets_a_suggestion():
    assert "did you mean 'indent'?" in command("indnet", status=2)
    assert "did you mean 'nakajima'?" in command("simulate", "nakazima", status=2)
    assert "did you mean '--thickness'?" in command("predict-flc", "a.json", "--thicknes", "1", status=2)


def test_a_written_rig_is_its_preset_and_replaces_nothing():
    preset = ["HR30N", "--thickness", "2", "--metal", "steel"]
    command("rig", *preset, "-o", "rig.toml")
    results = [result_of("indent", "--hardness", "52HR30N", "--rig", *rig) for rig in (preset, ["rig.toml"])]
    assert results[0]["rm_mpa"] == pytest.approx(results[1]["rm_mpa"], rel=1e-3)
    assert "exists" in command("rig", "-o", "rig.toml", status=2)


def test_python_and_the_command_give_identical_results(examples):
    curve, campaign = examples / "indent/curve.csv", examples / "campaign"
    flow = sheetlab.indent(curve, rig="paper", seed=3, output="python")
    assert flow.to_json() == command("indent", curve, "--rig", "paper", "--seed", 3, "-o", "command", "--json")
    assert Path("python/report.html").read_text() == Path("command/report.html").read_text() == flow.report_html
    assert sheetlab.flc(campaign).to_dict() == result_of("flc", campaign)
    assert flow.rm_mpa.low < flow.rm_mpa.value < flow.rm_mpa.high and "Rp0.2" in str(flow)
    assert pd.DataFrame(flow.tables["flow-curve"])["stress [MPa]"].to_numpy() == pytest.approx(flow.stress_mpa)


def test_arrays_give_what_their_files_give(examples):
    folder = examples / "indent"
    curve, trace, tensile = (
        pd.read_csv(file) for file in (folder / "curve.csv", folder / "profile.csv", examples / "tensile.csv")
    )
    arrays = [
        sheetlab.Curve(curve["depth [um]"], curve["force [N]"], curve["time [s]"]),
        sheetlab.Profile(*trace.to_numpy().T),
    ]
    from_arrays = sheetlab.indent(*arrays, rig="paper")
    assert from_arrays.rp02_mpa == sheetlab.indent(folder / "curve.csv", folder / "profile.csv", rig="paper").rp02_mpa
    assert from_arrays["inputs"][0]["file"] == "Curve1.csv"
    test = sheetlab.TensileTest(tensile["strain [%]"] / 100, tensile["stress [MPa]"])
    assert sheetlab.tensile(test).rp02_mpa.value == pytest.approx(
        sheetlab.tensile(examples / "tensile.csv").rp02_mpa.value
    )
    photo = folder / "photo.png"
    assert sheetlab.inspect(sheetlab.Image(plt.imread(photo)))["diameter_px"] == sheetlab.inspect(photo)["diameter_px"]
    heights = np.random.default_rng(0).normal(76_000, 2, (40, 30)).T
    heights[3, 4] = np.nan
    facts = sheetlab.inspect(sheetlab.HeightMap(heights, (0.5, 2)))
    assert (facts["columns"], facts["rows"], facts["pitch_um"], facts["invalid"]) == (40, 30, [0.5, 2], 1)
    assert facts["rms_um"] == pytest.approx(np.nanstd(heights), rel=1e-4)


def test_each_kind_of_failure_has_its_class(examples):
    with pytest.raises(sheetlab.InputError, match="differ in length"):
        sheetlab.indent(sheetlab.Curve([1, 2], [1]), rig="paper")
    with pytest.raises(sheetlab.InputError, match="cannot read the file"):
        sheetlab.tensile(os.fsdecode(b"-\xff.csv"))
    with pytest.raises(sheetlab.InputError, match="--threads"):
        sheetlab.tensile("a.csv", threads=-1)
    with pytest.raises(sheetlab.Refusal, match="outside the prior"):
        sheetlab.indent(rig="paper", diameter_um=150)


def test_every_figure_of_a_report_can_be_drawn(examples):
    result = sheetlab.flc(examples / "campaign/S100_1")
    assert result.plot().get_xlabel() == "minor true strain"
    field = result.plot("strain field").collections[0].get_array()
    assert field.max() == pytest.approx(result.specimens[0].limits["siamese"].major, abs=0.02)
    with pytest.raises(sheetlab.InputError, match="Phases over time"):
        result.plot("nothing")


def test_a_long_job_shows_progress_frees_the_gil_and_stops_on_ctrl_c():
    steps = []

    def interrupt():
        while not steps:
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        sheetlab.train_indent(rig="paper", runs=100_000, output="m", progress=lambda *step: steps.append(step))
    assert steps[-1][1] < steps[-1][2] and not Path("m").exists()


def test_a_program_builds_against_the_installed_library(examples):
    subprocess.run(["cmake", "--install", BUILD, "--prefix", Path("usr").resolve()], check=True, capture_output=True)
    prefix = f"-DCMAKE_PREFIX_PATH={Path('usr').resolve()}"
    subprocess.run(["cmake", "-S", ROOT / "docs/library-example", "-B", "own", "-G", "Ninja", prefix], check=True)
    subprocess.run(["cmake", "--build", "own"], check=True)
    curve = examples / "indent/curve.csv"
    assert subprocess.check_output(["own/read_indent", curve], text=True) == command("indent", curve, "--rig", "paper")
