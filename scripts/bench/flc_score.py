"""Scores `sheetlab flc` against known onsets: flc_score.py CAMPAIGN... [--truth TRUTH.csv] [--halved 0|1].

Without --truth, each specimen's folder holds the result.json of `simulate nakajima`.
"""

import argparse
import csv
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

PROGRAM = os.environ.get("SHEETLAB", "build/sheetlab")
FRAMES_EARLY = 3


@dataclass
class Truth:
    onset: int
    localized: int
    last: int
    major: float


def simulated_truths(campaign: Path) -> dict[str, Truth]:
    truths = {}
    for path in campaign.glob("*/result.json"):
        found = json.loads(path.read_text())
        if onset := found["onset"]:
            last = found["last_intact"]
            localized = found["localized"] or last
            truths[path.parent.name] = Truth(onset["stage"], localized["stage"], last["stage"], onset["major"])
    return truths


def tabled_truths(path: Path) -> dict[str, Truth]:
    return {
        row["specimen"]: Truth(
            int(row["onset_frame"]), int(row["localized_frame"]), int(row["last_frame"]), float(row["onset_neck_major"])
        )
        for row in csv.DictReader(path.read_text().splitlines())
    }


def evaluate(campaign: Path, parity: int | None, options: list[str]) -> Any:
    """With a parity, only the stage files of even (0) or odd (1) number are kept."""
    with tempfile.TemporaryDirectory() as scratch:
        for path in campaign.glob("*/stage_*.csv"):
            if parity is None or int(path.stem[-4:]) % 2 == parity:
                link = Path(scratch, path.parent.name, path.name)
                link.parent.mkdir(exist_ok=True)
                link.symlink_to(path.resolve())
        return json.loads(subprocess.check_output([PROGRAM, "flc", scratch, "--json", *options]))


def score(name: str, pairs: list[tuple[Any, Truth]], step: int) -> None:
    intact = sum(0 <= truth.last - (found["last_intact_stage"] or -1) < step for found, truth in pairs)
    print(f"{name}: last intact stage right in {intact} of {len(pairs)}")
    for method in pairs[0][0]["limits"]:
        limits = [(found["limits"][method], truth) for found, truth in pairs if found["limits"][method]]
        if not limits:
            print(f"  {method:11} no limits")
            continue
        hits = sum(truth.onset - FRAMES_EARLY <= limit["stage"] <= truth.localized for limit, truth in limits)
        errors = [limit["major"] - truth.major for limit, truth in limits]
        ranges = [(limit["major_range"], truth.major) for limit, truth in limits if limit["major_range"]]
        covered = sum(low <= major <= high for (low, high), major in ranges)
        print(
            f"  {method:11} {len(limits):2} limits, {hits:2} in the window,"
            f" stage {mean(limit['stage'] - truth.onset for limit, truth in limits):+.1f},"
            f" major error {mean(map(abs, errors)):.4f} (bias {mean(errors):+.4f}), {covered:2} within their range"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaigns", type=Path, nargs="+")
    parser.add_argument("--truth", type=Path)
    parser.add_argument("--halved", type=int, choices=(0, 1))
    parser.add_argument("--model")
    arguments = parser.parse_args()
    for campaign in arguments.campaigns:
        truths = tabled_truths(arguments.truth) if arguments.truth else simulated_truths(campaign)
        result = evaluate(campaign, arguments.halved, ["--model", arguments.model] if arguments.model else [])
        pairs = [(found, truths[found["name"]]) for found in result["specimens"] if found["name"] in truths]
        halved = arguments.halved is not None
        score(campaign.name + (f", {('even', 'odd')[arguments.halved]} stages" if halved else ""), pairs, 1 + halved)


if __name__ == "__main__":
    main()
