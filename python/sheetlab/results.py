"""Typed views of what a command gives. Every value is the one in its result.json."""

from __future__ import annotations

import csv
import io
import json
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats = NDArray[np.float64]
Table = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Estimate:
    """A value and its 90 % interval. None stands for what the method does not give."""

    value: float | None
    low: float | None
    high: float | None


def column_of(cells: tuple[str, ...]) -> NDArray[Any]:
    try:
        return np.array([float(cell or "nan") for cell in cells])
    except ValueError:
        # A quote in front keeps a spreadsheet from running a name as a formula.
        defused = tuple("'" + sign for sign in "=+-@\t\r")
        return np.array([cell[cell.startswith(defused) :] for cell in cells])


class Result:
    """`print` shows the command's summary, and `result["key"]` any key of its JSON."""

    def __init__(self, json_text: str, summary: str = "", files: dict[str, bytes] | None = None) -> None:
        self._json_text = json_text
        self._summary = summary
        self.files = files or {}
        """What `output=` writes beside result.json, by name."""

    @cached_property
    def _json(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, key: str) -> Any:
        return self._json[key]

    def __repr__(self) -> str:
        return self._summary.rstrip() or f"<{type(self).__name__}>"

    def to_json(self) -> str:
        """The text of result.json."""
        return self._json_text

    def to_dict(self) -> dict[str, Any]:
        """A fresh copy of all that result.json holds."""
        parsed: dict[str, Any] = json.loads(self._json_text)
        return parsed

    @property
    def warnings(self) -> list[str]:
        return list(self._json.get("warnings", []))

    @cached_property
    def tables(self) -> dict[str, Table]:
        """Each CSV table by its name without the suffix, as columns: `pandas.DataFrame(result.tables[name])`."""
        tables = {}
        for name, content in self.files.items():
            if name.endswith(".csv") and not name.startswith("stage_"):
                titles, *rows = csv.reader(io.StringIO(content.decode(errors="replace"), newline=""))
                columns = zip(*rows, strict=True) if rows else [()] * len(titles)
                tables[name.removesuffix(".csv")] = dict(zip(titles, map(column_of, columns), strict=True))
        return tables

    @property
    def report_html(self) -> str:
        """The self-contained report; empty for a command that has none."""
        return self.files.get("report.html", b"").decode(errors="replace")

    def plot(self, figure: int | str = 0, ax: Axes | None = None) -> Axes:
        """Draws a figure of the report with Matplotlib, picked by its place or by words of its title."""
        from .plots import draw

        return draw(self.report_html, figure, ax)


class FlowCurve(Result):
    """True stress over true plastic strain. Rp0.2, Rm and the uniform elongation are engineering values."""

    @property
    def method(self) -> str:
        return str(self["method"])

    @property
    def rp02_mpa(self) -> Estimate:
        return Estimate(**self["rp02_mpa"])

    @property
    def rm_mpa(self) -> Estimate:
        return Estimate(**self["rm_mpa"])

    @property
    def uniform_elongation(self) -> Estimate:
        return Estimate(**self["uniform_elongation"])

    @property
    def supported_strain(self) -> float:
        """Beyond this the curve is extrapolated."""
        return float(self["supported_strain"])

    @property
    def plastic_strain(self) -> Floats:
        return np.array(self["flow_curve"]["plastic_strain"], dtype=float)

    @property
    def stress_mpa(self) -> Floats:
        return np.array(self["flow_curve"]["stress_mpa"], dtype=float)

    @property
    def interval_mpa(self) -> tuple[Floats, Floats] | None:
        """The lower and upper edge of the 90 % band."""
        low, high = self["flow_curve"]["low_mpa"], self["flow_curve"]["high_mpa"]
        return None if low is None else (np.array(low, dtype=float), np.array(high, dtype=float))


@dataclass(frozen=True)
class Zone:
    name: str
    kind: str
    spans_mm: list[list[float]]
    flow: FlowCurve | None


class Weld(Result):
    """The zones of a weld. `tables["indents"]` has each indent."""

    @cached_property
    def zones(self) -> list[Zone]:
        def flow_of(zone: dict[str, Any]) -> FlowCurve | None:
            return FlowCurve(self.files[zone["file"]].decode()) if zone["file"] else None

        return [Zone(zone["name"], zone["kind"], zone["spans_mm"], flow_of(zone)) for zone in self["zones"]]


@dataclass(frozen=True, eq=False)
class LimitCurve:
    """True strains, in order of the minor."""

    minor: Floats
    major: Floats

    @classmethod
    def of(cls, curve: dict[str, Any]) -> LimitCurve:
        return cls(np.array(curve["minor"], dtype=float), np.array(curve["major"], dtype=float))


@dataclass(frozen=True)
class Limit:
    stage: int
    major: float
    minor: float


@dataclass(frozen=True)
class Specimen:
    name: str
    geometry: str
    valid: bool
    fractured: bool | None
    last_intact_stage: int | None
    phase: str | None
    necking_probability: float | None
    limits: dict[str, Limit | None]
    reasons: dict[str, str]
    """Why a method gave no limit."""


class Flc(Result):
    """A forming limit curve, measured or predicted."""

    @property
    def is_prediction(self) -> bool:
        return "prediction" in self._json

    @property
    def recommended(self) -> LimitCurve:
        """The curve to put into a simulation."""
        return LimitCurve.of(self["recommended"])

    @property
    def curves(self) -> dict[str, LimitCurve]:
        """By method."""
        return {method: LimitCurve.of(curve) for method, curve in self["curves"].items()}

    @cached_property
    def specimens(self) -> list[Specimen]:
        def specimen_of(found: dict[str, Any]) -> Specimen:
            limits = {
                method: limit and Limit(limit["stage"], limit["major"], limit["minor"])
                for method, limit in found["limits"].items()
            }
            return Specimen(limits=limits, **{key: found[key] for key in Specimen.__annotations__ if key != "limits"})

        return [specimen_of(found) for found in self["specimens"]]


@dataclass(frozen=True)
class Stage:
    """What `watch` makes of one stage."""

    stage: int
    phase: str
    necking_probability: float
    latency_ms: float


class Watched(Result):
    @property
    def stages(self) -> list[Stage]:
        return [Stage(**stage) for stage in self["stages"]]

    @property
    def alarm_stage(self) -> int | None:
        stage: int | None = self["alarm_stage"]
        return stage


class Text(Result):
    """A solver's card, or a rig file."""

    @property
    def text(self) -> str:
        return str(self["text"])


class PartCheck(Result):
    """`tables["margins"]` has each point."""

    @property
    def verdict(self) -> str:
        """One of safe, marginal and fails."""
        return str(self["verdict"])

    @property
    def least_margin(self) -> float:
        """In true major strain; negative above the curve."""
        return float(self["least"]["margin"])
