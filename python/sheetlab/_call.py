"""Turns a call into the command's arguments, so that both pass the same checks and give the same result."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from . import _core
from .arrays import Arrays
from .errors import InputError, Refusal
from .results import Result

PathLike = str | os.PathLike[str]
Source = PathLike | Arrays | Result
"""A file, arrays in its place, or an earlier result."""
Sources = Source | Iterable[Source]
Progress = Callable[[str, int, int], object]
"""Gets a label, the steps done and their total. Without one, a terminal shows a bar."""

R = TypeVar("R", bound=Result)

# Python's names carry the unit that the command's help states.
FLAGS = {
    "thickness_mm": "thickness",
    "diameter_um": "diameter",
    "pixel_size_um": "pixel-size",
    "colour_range_um": "colour-range",
    "map_pitch_um": "map-pitch",
    "area_mm2": "area",
    "gauge_length_mm": "gauge-length",
    "width_mm": "width",
    "pitch_mm": "pitch",
    "centre_mm": "centre",
    "idle_timeout_s": "idle-timeout",
    "a80_percent": "a80",
    "least_a80_percent": "least-a80",
    "density_kg_per_m3": "density",
    "modulus_gpa": "modulus",
    "margin_percent": "margin",
    "scatter_percent": "scatter",
}


def listed(value: Any) -> list[Any]:
    is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return list(value) if is_many else [] if value is None else [value]


class Arguments(ExitStack):
    """Keeps the files that stand for arrays and results until the call is over."""

    count = 0

    @cached_property
    def folder(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="sheetlab-")))

    def new_path(self, value: object, suffix: str) -> Path:
        self.count += 1
        return self.folder / f"{type(value).__name__}{self.count}{suffix}"

    def campaign(self, specimens: Mapping[str, Arrays]) -> Path:
        path = self.new_path(specimens, "")
        path.mkdir()
        for name, fields in specimens.items():
            if not name or name.startswith((".", "~")) or "/" in name or "\0" in name or not isinstance(fields, Arrays):
                raise InputError(f"{name!r} is no specimen's name, or has no fields; write it like 'S050_2'")
            fields.write(path / name)
        return path

    def word(self, value: object) -> str:
        if isinstance(value, Arrays):
            value.write(path := self.new_path(value, value.suffix))
        elif isinstance(value, Result):
            (path := self.new_path(value, ".json")).write_text(value.to_json(), encoding="utf-8")
        elif isinstance(value, Mapping):
            path = self.campaign(value)
        else:
            return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
        return str(path)

    def option(self, name: str, value: object) -> list[str]:
        flag = "--" + FLAGS.get(name, name.replace("_", "-"))
        if isinstance(value, bool):
            return [flag] * value
        return [f"{flag}={word}" for word in map(self.word, listed(value)) if word]

    def without_folder(self, text: bytes) -> str:
        """The temporary folder would make each result differ from the last."""
        decoded = text.decode(errors="replace")
        return decoded.replace(f"{self.folder}/", "") if self.count else decoded


def call(
    kind: type[R], command: str, names: Mapping[str, Any], *positional: str, on_line: Callable[[str], object] = len
) -> R:
    """`names` are a function's own arguments. Those named in `positional` go last, and the others become options."""
    options = {**names, **names.get("more", {})}
    progress = options.pop("progress", None)
    options.pop("more", None)
    files = [value for name in positional for value in listed(options.pop(name))]
    with Arguments() as arguments:
        words = command.split() + [word for name, value in options.items() for word in arguments.option(name, value)]
        words += ["--"] * bool(files) + [arguments.word(value) for value in files]
        try:
            json_text, summary, written = _core.run(list(map(os.fsencode, words)), progress, on_line)
        except _core.InputError as error:
            raise InputError(arguments.without_folder(error.args[0])) from None
        except _core.Refusal as error:
            raise Refusal(arguments.without_folder(error.args[0])) from None
        return kind(arguments.without_folder(json_text), arguments.without_folder(summary), written)
