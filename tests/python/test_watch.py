import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import sheetlab
from support import PROGRAM, REFERENCE, command, needs_reference, result_of


def verdicts(lines):
    return [(line["stage"], line["phase"], line["necking_probability"]) for line in map(json.loads, lines)]


def test_half_written_files_give_the_lines_of_whole_ones_and_the_command_runs_once(examples):
    source = examples / "campaign/S100_1"
    expected = verdicts(command("watch", source).splitlines())
    Path("live").mkdir()
    arguments = [PROGRAM, "watch", "live", "--on-necking", "echo stop | tee -a alarm", "--idle-timeout", "20"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as watcher:
        lines = []
        for number, file in enumerate(sorted(source.glob("stage_*"))[: len(expected)]):
            content = file.read_bytes()
            # In turn within a number, at the end of a row, and within the header.
            cut = [content.index(b"\n", len(content) // 2), len(content) // 2, 20][number % 3] + 1
            with open(Path("live", file.name), "wb", buffering=0) as target:
                target.write(content[:cut])
                time.sleep(0.01)
                target.write(content[cut:])
            # The line must come before any later stage exists.
            lines.append(watcher.stdout.readline())
    assert watcher.returncode == 0
    assert verdicts(lines) == expected and expected[-1][1] == "fracture"
    assert Path("alarm").read_text() == "stop\n"


def test_a_broken_stage_is_skipped_and_an_idle_folder_ends_the_watch(examples):
    Path("live").mkdir()
    for file in sorted((examples / "campaign/S100_1").glob("stage_*"))[:12]:
        shutil.copy(file, "live")
    Path("live/stage_0005.csv").write_text("no table")
    seen = []
    result = sheetlab.watch("live", idle_timeout_s=0.1, on_stage=seen.append)
    assert seen == result.stages and [stage.stage for stage in seen] == [0, 1, 2, 3, 4, *range(6, 12)]
    assert result.alarm_stage is None and "stage_0005.csv" in result.warnings[0]
    assert "cannot read the folder" in command("watch", "missing", status=2)


def test_the_alarm_comes_between_the_onset_and_the_crack(examples):
    for folder in (examples / "campaign").glob("S*"):
        truth = json.loads((folder / "result.json").read_text())
        result = sheetlab.watch(folder, idle_timeout_s=0)
        assert truth["onset"]["stage"] - 5 <= result.alarm_stage <= truth["last_intact"]["stage"]
        assert result.stages[-1].stage == truth["last_intact"]["stage"] + 1


def exported(*options):
    data = REFERENCE / "nakajima"
    subprocess.run([sys.executable, "-B", data / "export.py", data / "dual", "dual", *options], check=True)
    rows = [line.split(",") for line in (data / "dual/truth.csv").read_text().splitlines()]
    return [dict(zip(rows[0][1:], map(float, row[1:]), strict=True)) | {"name": row[0]} for row in rows[1:]]


@needs_reference
def test_the_alarms_on_another_solvers_campaign():
    in_time = 0
    for truth in exported():
        alarm = sheetlab.watch(Path("dual", truth["name"])).alarm_stage
        assert truth["onset_frame"] - 5 <= alarm <= truth["last_frame"]
        in_time += alarm <= truth["localized_frame"] + 1
    assert in_time >= 19


@needs_reference
@pytest.mark.parametrize("options, least", [([], 20), (["--plc"], 19), (["--noise", "0.002"], 19)])
def test_the_onsets_of_another_solvers_campaign(options, least):
    truths = exported(*options)
    limits = [one["limits"]["siamese"] for one in result_of("flc", "dual", "--method", "siamese")["specimens"]]
    pairs = list(zip(limits, truths, strict=True))
    assert (
        sum(truth["onset_frame"] - 3 <= limit["stage"] <= truth["localized_frame"] for limit, truth in pairs) >= least
    )
    assert sum(abs(limit["major"] - truth["onset_neck_major"]) for limit, truth in pairs) / 21 < 0.012


@needs_reference
@pytest.mark.parametrize("lead, necked", [(15, range(1)), (-6, range(18, 22))])
def test_stopped_tests_of_another_solvers_campaign(lead, necked):
    alone = [sheetlab.flc(Path("dual", truth["name"])).specimens[0] for truth in exported(f"--stop-before={lead}")]
    assert sum(one.phase == "necking" for one in alone) in necked
    assert sum(one.limits["siamese"] is not None for one in alone) in necked
    assert sum(any(one.limits.values()) for one in alone) in necked
