"""Measurements held as NumPy arrays, or anything else that NumPy converts, such as a pandas column."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .errors import InputError


class Arrays(ABC):
    """Stands wherever a file of its kind may."""

    suffix: ClassVar[str] = ".csv"

    @abstractmethod
    def write(self, path: Path) -> None:
        """Saves it as a file that the command reads."""


def numbers(name: str, values: ArrayLike, dimensions: int) -> NDArray[np.float64]:
    try:
        array = np.ma.filled(np.ma.asarray(values, dtype=np.float64), np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} is no array of numbers; {error}") from None
    if array.ndim != dimensions or array.size == 0 or np.isinf(array).any():
        raise InputError(f"{name} has the shape {array.shape}, or is infinite; give finite numbers in {dimensions}-D")
    return np.asarray(array)


def write_table(path: Path, columns: dict[str, ArrayLike | None]) -> None:
    given = {title: numbers(title, values, 1) for title, values in columns.items() if values is not None}
    if len({len(values) for values in given.values()}) > 1:
        raise InputError(f"{', '.join(given)} differ in length; give one value each for every point")
    np.savetxt(path, np.column_stack(list(given.values())), "%.17g", ",", header=",".join(given), comments="")


@dataclass(frozen=True, eq=False)
class Curve(Arrays):
    """An indenter's force over depth, in the order of the test."""

    depth_um: ArrayLike
    force_n: ArrayLike
    time_s: ArrayLike | None = None

    def write(self, path: Path) -> None:
        write_table(path, {"depth [um]": self.depth_um, "force [N]": self.force_n, "time [s]": self.time_s})


@dataclass(frozen=True, eq=False)
class Profile(Arrays):
    """Heights along a line across an indent, at any tilt and level."""

    x_um: ArrayLike
    height_um: ArrayLike

    def write(self, path: Path) -> None:
        write_table(path, {"x [um]": self.x_um, "height [um]": self.height_um})


@dataclass(frozen=True, eq=False)
class HeightMap(Arrays):
    """A 3D scan by row and column, kept to the nanometre. NaN marks a hole. The pitch is one number, or x and y."""

    height_um: ArrayLike
    pitch_um: float | tuple[float, float]
    suffix: ClassVar[str] = ".sdf"

    def write(self, path: Path) -> None:
        heights = numbers("height_um", self.height_um, 2)
        pitch_x_um, pitch_y_um = np.broadcast_to(self.pitch_um, 2)
        # A scanner's stage position would use up the digits.
        levelled = np.ascontiguousarray(heights - np.fmin.reduce(heights, axis=None), dtype=np.float32)
        path.write_bytes(_core.height_map_file(levelled, float(pitch_x_um), float(pitch_y_um)))


@dataclass(frozen=True, eq=False)
class Image(Arrays):
    """A photo or a false-colour height image: rows, columns, and for colour red, green and blue. It is read in 8 bits.

    Bytes run to 255, and floats up to 1 run to 1. In any other array the brightest sample is white.
    """

    pixels: ArrayLike
    suffix: ClassVar[str] = ".png"

    def write(self, path: Path) -> None:
        samples = numbers("pixels", np.atleast_3d(self.pixels), 3)
        if np.ndim(self.pixels) < 2 or samples.shape[2] not in (1, 3, 4) or not samples.min() >= 0:
            raise InputError("the pixels are no grey or colour image; give rows and columns of values from 0")
        samples = samples[..., :3]
        white = 255 if np.asarray(self.pixels).dtype == np.uint8 else max(samples.max(), 1)
        path.write_bytes(_core.image_file(np.rint(samples * (65535 / white)).astype(np.uint16, order="C")))


@dataclass(frozen=True, eq=False)
class TensileTest(Arrays):
    """Engineering strain, as a ratio, and engineering stress."""

    strain: ArrayLike
    stress_mpa: ArrayLike

    def write(self, path: Path) -> None:
        write_table(path, {"strain [-]": self.strain, "stress [MPa]": self.stress_mpa})


@dataclass(frozen=True, eq=False)
class FlowTable(Arrays):
    """True stress over true plastic strain, from a strain of 0."""

    plastic_strain: ArrayLike
    stress_mpa: ArrayLike

    def write(self, path: Path) -> None:
        write_table(path, {"plastic strain": self.plastic_strain, "stress [MPa]": self.stress_mpa})


@dataclass(frozen=True, eq=False)
class Strains(Arrays):
    """Pairs of true strains: the points of a part, or a forming limit curve."""

    minor: ArrayLike
    major: ArrayLike

    def write(self, path: Path) -> None:
        write_table(path, {"minor strain [log]": self.minor, "major strain [log]": self.major})


@dataclass(frozen=True, eq=False)
class StrainFields(Arrays):
    """One Nakajima test: true strains by stage, row and column, kept to 0.00001. NaN marks a lost point.

    `pitch_mm` is the distance between points in the undeformed sheet. `positions_mm` adds x, y and z as a last axis.
    Without it the sheet counts as flat and unstretched, and the crack's distance from the apex is not checked.
    """

    time_s: ArrayLike
    major: ArrayLike
    minor: ArrayLike
    pitch_mm: float | None = None
    positions_mm: ArrayLike | None = None
    suffix: ClassVar[str] = ""

    def positions(self, shape: tuple[int, ...]) -> NDArray[np.float64]:
        if self.positions_mm is not None:
            return numbers("positions_mm", self.positions_mm, 4)
        if self.pitch_mm is None:
            raise InputError("the size of the fields is unknown; give pitch_mm or positions_mm")
        rows, columns = np.indices(shape[1:])
        return np.broadcast_to(np.dstack([columns, rows, 0 * rows]) * float(self.pitch_mm), (*shape, 3))

    def write(self, path: Path) -> None:
        times_s = numbers("time_s", self.time_s, 1)
        major, minor = numbers("major", self.major, 3), numbers("minor", self.minor, 3)
        positions_mm = self.positions(major.shape)
        if (len(times_s), minor.shape, positions_mm.shape) != (len(major), major.shape, (*major.shape, 3)):
            raise InputError("the times, strains and positions differ in shape; give each for every stage and point")
        path.mkdir()
        for stage, time_s in enumerate(times_s):
            values = np.dstack([positions_mm[stage], major[stage], minor[stage]]).astype(np.float32, order="C")
            (path / f"stage_{stage:04}.csv").write_bytes(_core.stage_file(stage, float(time_s), values))
