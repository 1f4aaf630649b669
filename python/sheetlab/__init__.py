"""Flow curves and forming limit curves of sheet metal, with error bars.

Each function is the command of its name, and takes that command's options as keywords. Where the command takes a file,
the function also takes arrays (`Curve`, `HeightMap`, ...) or an earlier result. `output` writes what `-o` does.
Bad input raises `InputError`, and input that supports no trustworthy result `Refusal`.

>>> import sheetlab
>>> flow = sheetlab.indent("curve.csv", "profile.csv", rig="paper")
>>> limits = sheetlab.predict_flc(flow, thickness_mm=1.0)
>>> sheetlab.card(flow, limits, solver="lsdyna", output="sheet.k")
"""

from ._core import version as __version__
from .arrays import Curve, FlowTable, HeightMap, Image, Profile, StrainFields, Strains, TensileTest
from .errors import InputError, Refusal
from .flow_curves import calibrate, indent, inspect, rig, tensile, weld
from .forming_limits import card, check, compare, flc, predict_flc, watch
from .models import examples, simulate_indent, simulate_nakajima, simulate_weld, train_flc, train_indent
from .results import (
    Estimate,
    Flc,
    FlowCurve,
    Limit,
    LimitCurve,
    PartCheck,
    Result,
    Specimen,
    Stage,
    Text,
    Watched,
    Weld,
    Zone,
)

__all__ = [
    "Curve",
    "Estimate",
    "Flc",
    "FlowCurve",
    "FlowTable",
    "HeightMap",
    "Image",
    "InputError",
    "Limit",
    "LimitCurve",
    "PartCheck",
    "Profile",
    "Refusal",
    "Result",
    "Specimen",
    "Stage",
    "StrainFields",
    "Strains",
    "TensileTest",
    "Text",
    "Watched",
    "Weld",
    "Zone",
    "__version__",
    "calibrate",
    "card",
    "check",
    "compare",
    "examples",
    "flc",
    "indent",
    "inspect",
    "predict_flc",
    "rig",
    "simulate_indent",
    "simulate_nakajima",
    "simulate_weld",
    "tensile",
    "train_flc",
    "train_indent",
    "watch",
    "weld",
]
