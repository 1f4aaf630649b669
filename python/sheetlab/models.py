"""Simulated tests, and the models that are trained on them."""

from __future__ import annotations

from collections.abc import Iterable

from ._call import PathLike, Progress, Source, call
from .results import Result


def simulate_indent(
    *,
    rig: PathLike,
    thickness_mm: float | None = None,
    metal: str | None = None,
    voce: Iterable[float] | None = None,
    flow_curve: Source | None = None,
    refine: int | None = None,
    lab: bool = False,
    images: bool = False,
    output: PathLike | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """An indent by finite elements. `voce` is sigma0, r0 and r_inf in MPa, and b. See `tables["curve"]`."""
    return call(Result, "simulate indent", locals())


def simulate_weld(
    weld: str = "laser",
    *,
    rig: PathLike,
    thickness_mm: float | None = None,
    metal: str | None = None,
    scatter_percent: float | None = None,
    output: PathLike,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Indents over a laser or spot weld whose zones are known."""
    return call(Result, "simulate weld", locals(), "weld")


def simulate_nakajima(
    *,
    width_mm: float,
    thickness_mm: float,
    voce: Iterable[float] | None = None,
    swift: Iterable[float] | None = None,
    flow_curve: Source | None = None,
    yield_function: str | None = None,
    r_values: Iterable[float] | None = None,
    plc: bool = False,
    output: PathLike,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    **more: float,
) -> Result:
    """The stage files of one specimen, and its true onset.

    `more` takes the command's other options, with underscores: `friction=0.05`, `element_size=1`.
    """
    return call(Result, "simulate nakajima", locals())


def train_indent(
    *,
    rig: PathLike,
    thickness_mm: float | None = None,
    metal: str | None = None,
    method: str | None = None,
    runs: int | None = None,
    extra_tests: int | None = None,
    clean: bool = False,
    general: bool = False,
    keep_runs: bool = False,
    labels: PathLike | None = None,
    images: int | None = None,
    clusters: int | None = None,
    output: PathLike,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Trains a model for a rig, and saves it as `output`. The same call resumes after an interruption."""
    return call(Result, "train indent", locals())


def train_flc(
    *campaigns: PathLike,
    trunk: str | None = None,
    weights: PathLike | None = None,
    labels: PathLike | None = None,
    cross_validate: str | None = None,
    strain_measure: str | None = None,
    epochs: int | None = None,
    steps: int | None = None,
    patience: int | None = None,
    learning_rate: float | None = None,
    output: PathLike,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Trains a necking model, and saves it as `output`. The same call resumes after an interruption."""
    return call(Result, "train flc", locals(), "campaigns")


def examples(
    *,
    output: PathLike,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Writes simulated example files of every kind into the folder `output`."""
    return call(Result, "examples", locals())
