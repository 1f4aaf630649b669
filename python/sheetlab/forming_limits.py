"""Forming limits, measured and predicted, and what is made of them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping

from ._call import PathLike, Progress, Source, call
from .arrays import StrainFields
from .results import Flc, PartCheck, Result, Stage, Text, Watched


def flc(
    campaign: PathLike | StrainFields | Mapping[str, StrainFields],
    *,
    method: str | Iterable[str] | None = None,
    thickness_mm: float | None = None,
    strain_measure: str | None = None,
    campaign_file: PathLike | None = None,
    model: PathLike | None = None,
    output: PathLike | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Flc:
    """Forming limits from Nakajima tests, by every method that applies.

    `campaign` is a folder of stage files, a folder of such folders, a table of point histories, or fields by specimen
    name: "S050_2" is geometry S050, repeat 2.
    """
    return call(Flc, "flc", locals(), "campaign")


def watch(
    folder: PathLike,
    *,
    on_stage: Callable[[Stage], object] | None = None,
    idle_timeout_s: float | None = None,
    on_necking: str | None = None,
    strain_measure: str | None = None,
    model: PathLike | None = None,
    output: PathLike | None = None,
) -> Watched:
    """Follows a running test until it cracks or the folder is idle.

    `on_stage` is called at once for each stage. `on_necking` is a shell command that starts once, at the alarm.
    """
    names = {**locals(), "on_stage": None}
    return call(
        Watched, "watch", names, "folder", on_line=lambda line: on_stage and on_stage(Stage(**json.loads(line)))
    )


def predict_flc(
    flow: Source,
    *,
    thickness_mm: float,
    method: str | None = None,
    metal: str | None = None,
    r_values: Iterable[float] | None = None,
    barlat_exponent: int | None = None,
    yield_function: str | None = None,
    imperfection: float | None = None,
    plane_strain_limit: float | None = None,
    calibrate_on: Source | None = None,
    rate_sensitivity: float | None = None,
    along_rolling: bool = False,
    a80_percent: float | None = None,
    least_a80_percent: float | None = None,
    output: PathLike | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Flc:
    """Predicts a forming limit curve from a flow curve. `method` is mk (the default), keeler or abspoel."""
    return call(Flc, "predict-flc", locals(), "flow")


def card(
    flow: Source,
    limits: Source | None = None,
    *,
    solver: str,
    units: str | None = None,
    limit: str | None = None,
    bound: str | None = None,
    name: str | None = None,
    mat: int | None = None,
    id: int | None = None,
    curve_id: int | None = None,
    metal: str | None = None,
    r_values: Iterable[float] | None = None,
    barlat_exponent: int | None = None,
    density_kg_per_m3: float | None = None,
    modulus_gpa: float | None = None,
    poisson: float | None = None,
    rate: tuple[float, float] | None = None,
    output: PathLike | None = None,
) -> Text:
    """A material card for lsdyna, abaqus, calculix or radioss. `output` is its file.

    `flow` is a flow curve, or a weld for one material a zone. `units` is mm-t-s (the default), mm-kg-ms or si. `rate`
    is Cowper and Symonds' C per second and p.
    """
    return call(Text, "card", locals(), "flow", "limits")


def check(
    limits: Source,
    strains: Source,
    *,
    limit: str | None = None,
    margin_percent: float | None = None,
    strain_measure: str | None = None,
    output: PathLike | None = None,
) -> PartCheck:
    """The safety margin of a part's strains against a forming limit curve."""
    return call(PartCheck, "check", locals(), "limits", "strains")


def compare(
    *files: Source,
    label: Iterable[str] | None = None,
    limit: str | None = None,
    output: PathLike | None = None,
) -> Result:
    """Sets flow curves and forming limit curves side by side. `label` names each of them."""
    return call(Result, "compare", locals(), "files")
