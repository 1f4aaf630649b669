"""Flow curves from indents and tensile tests."""

from __future__ import annotations

from collections.abc import Iterable

from ._call import PathLike, Progress, Source, Sources, call
from .results import FlowCurve, Result, Text, Weld


def indent(
    *files: Source,
    rig: PathLike,
    thickness_mm: float | None = None,
    metal: str | None = None,
    curve: Sources | None = None,
    profile: Sources | None = None,
    height_map: Sources | None = None,
    colour_map: Sources | None = None,
    photo: Sources | None = None,
    diameter_um: float | str | Iterable[float | str] | None = None,
    hardness: str | Iterable[str] | None = None,
    test: int | None = None,
    method: str | None = None,
    law: str | None = None,
    model: PathLike | None = None,
    compare: Source | None = None,
    area_mm2: float | None = None,
    gauge_length_mm: float | None = None,
    pixel_size_um: float | None = None,
    colour_range_um: tuple[float, float] | None = None,
    palette: str | None = None,
    force_column: str | None = None,
    force_unit: str | None = None,
    depth_column: str | None = None,
    depth_unit: str | None = None,
    map_pitch_um: float | None = None,
    map_unit: str | None = None,
    output: PathLike | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> FlowCurve:
    """The flow curve from indents in one material.

    `rig` is a TOML file, "paper", or a hardness scale such as "HR30N". `files` are recognised from their content.
    Evidence made at another force than the rig's carries it: `photo="a.png@294N"`, `diameter_um="410@588N"`.
    `method` is bayes (the default), paper, tabor or inverse-fe.
    """
    return call(FlowCurve, "indent", locals(), "files")


def calibrate(
    *files: Source,
    reference: Source,
    rig: PathLike,
    thickness_mm: float | None = None,
    metal: str | None = None,
    curve: Sources | None = None,
    profile: Sources | None = None,
    height_map: Sources | None = None,
    colour_map: Sources | None = None,
    photo: Sources | None = None,
    diameter_um: float | str | Iterable[float | str] | None = None,
    hardness: str | Iterable[str] | None = None,
    test: int | None = None,
    model: PathLike | None = None,
    area_mm2: float | None = None,
    gauge_length_mm: float | None = None,
    pixel_size_um: float | None = None,
    colour_range_um: tuple[float, float] | None = None,
    palette: str | None = None,
    force_column: str | None = None,
    force_unit: str | None = None,
    depth_column: str | None = None,
    depth_unit: str | None = None,
    map_pitch_um: float | None = None,
    map_unit: str | None = None,
    output: PathLike | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Compliance, tip radius and friction from indents in a block whose tensile curve is `reference`.

    `output` is the new rig file.
    """
    return call(Result, "calibrate", locals(), "files")


def weld(
    *files: Source,
    rig: PathLike,
    thickness_mm: float | None = None,
    metal: str | None = None,
    pitch_mm: float | None = None,
    centre_mm: float | tuple[float, float] | None = None,
    method: str | None = None,
    law: str | None = None,
    model: PathLike | None = None,
    pixel_size_um: float | None = None,
    colour_range_um: tuple[float, float] | None = None,
    palette: str | None = None,
    force_column: str | None = None,
    force_unit: str | None = None,
    depth_column: str | None = None,
    depth_unit: str | None = None,
    map_pitch_um: float | None = None,
    map_unit: str | None = None,
    output: PathLike | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Weld:
    """The zones of a weld and their flow curves.

    Give one traverse table, or the measurements in their order with `pitch_mm`.
    """
    return call(Weld, "weld", locals(), "files")


def tensile(
    *files: Source,
    area_mm2: float | None = None,
    gauge_length_mm: float | None = None,
    width_mm: float | None = None,
    force_column: str | None = None,
    force_unit: str | None = None,
    strain_column: str | None = None,
    strain_unit: str | None = None,
    output: PathLike | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> FlowCurve:
    """Strengths, elongations and the flow curve from repeats of a tensile test."""
    return call(FlowCurve, "tensile", locals(), "files")


def inspect(
    file: Source,
    *,
    force_column: str | None = None,
    force_unit: str | None = None,
    depth_column: str | None = None,
    depth_unit: str | None = None,
    map_pitch_um: float | None = None,
    map_unit: str | None = None,
    output: PathLike | None = None,
) -> Result:
    """What kind of file this is, and what sheetlab reads from it."""
    return call(Result, "inspect", locals(), "file")


def rig(
    preset: str = "paper",
    *,
    thickness_mm: float | None = None,
    metal: str | None = None,
    output: PathLike | None = None,
) -> Text:
    """A commented rig file to edit, starting from a preset. `output` is the file."""
    return call(Text, "rig", locals(), "preset")
