"""Draws the figures of a report with Matplotlib, from the data that the page itself plots."""

from __future__ import annotations

import html
import json
import re
from typing import Any

import numpy as np

from .errors import InputError

try:
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes
except ImportError as error:
    raise ImportError("plots need Matplotlib: pip install 'sheetlab[plot]'") from error

FIGURE = re.compile(r"<figcaption>([^<]*)</figcaption><div><canvas data-plot='([^']*)'")
NO_VALUE = 255
STYLES: dict[str, dict[str, Any]] = {
    "line": {},
    "dashed": {"linestyle": "--"},
    "thin": {"linewidth": 0.7},
    "points": {"linestyle": "", "marker": "o", "markersize": 3},
}


def draw_field(ax: Axes, field: dict[str, Any]) -> None:
    frame = field["frames"][field["shown"]]
    levels = np.frombuffer(bytes.fromhex(frame["levels"]), np.uint8).reshape(-1, field["columns"])
    values = np.where(levels == NO_VALUE, np.nan, frame["low"] + (frame["high"] - frame["low"]) * (levels / 254))
    x = field["x0"] + field["dx"] * np.arange(levels.shape[1])
    y = field["y0"] + field["dy"] * np.arange(levels.shape[0])
    plt.colorbar(ax.pcolormesh(x, y, values, cmap="gray" if field["grey"] else "viridis"), ax=ax, label=field["label"])
    ax.set_aspect("equal")


def draw_series(ax: Axes, series: dict[str, Any]) -> None:
    x, y, high = (np.array(series[key], dtype=float) for key in ("x", "y", "high"))
    common = {"color": series["colour"], "label": series["label"].replace("$", r"\$") or None}
    if series["style"] == "band":
        ax.fill_between(x, y, high, alpha=0.2, linewidth=0, **common)
    else:
        ax.plot(x, y, **common, **STYLES[series["style"]])


def draw(report_html: str, figure: int | str, ax: Axes | None) -> Axes:
    figures = [(html.unescape(title), plot) for title, plot in FIGURE.findall(report_html)]
    for place, (title, text) in enumerate(figures):
        if figure.lower() in title.lower() if isinstance(figure, str) else figure == place:
            plot = json.loads(html.unescape(text))
            ax = ax or plt.subplots(layout="constrained")[1]
            if "field" in plot:
                draw_field(ax, plot["field"])
            for series in plot["series"]:
                draw_series(ax, series)
            ax.set(title=title, xlabel=plot["xLabel"], ylabel=plot["yLabel"])
            if any(series["label"] for series in plot["series"]):
                ax.legend(fontsize="small")
            return ax
    titles = ", ".join(dict.fromkeys(title for title, _ in figures))
    raise InputError(f"the report has no figure {figure!r}; it has: {titles or 'none'}")
