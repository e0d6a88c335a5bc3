"""Draws the experiments' figures, with Matplotlib."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from wordseam.errors import require
from wordseam.files import replacing

RECALL = "Token recall (%)"


def require_matplotlib() -> None:
    require("matplotlib", extra="plot")


@contextmanager
def drawing(path: Path, width: float, height: float) -> Iterator[Any]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # Names come from users, and a `$` in one is not mathematics.
    style = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
    with rc_context(style):  # type: ignore[arg-type, unused-ignore]
        figure = Figure((width, height), layout="constrained")
        yield figure
        with replacing(path) as stream:
            figure.savefig(stream, format="png", dpi=100)


def bars(
    path: Path, names: Sequence[str], series: Mapping[str, Sequence[float]], label: str
) -> Path:
    with drawing(path, 8, 1.2 + 0.16 * len(names) * (len(series) + 0.5)) as figure:
        axes = figure.subplots()
        thickness = 0.8 / len(series)
        for number, (name, values) in enumerate(series.items()):
            drawn = axes.barh(
                np.arange(len(names)) + number * thickness, values, thickness, label=name
            )
            axes.bar_label(drawn, fmt="%.2f", padding=2, fontsize=8)
        axes.set_yticks(np.arange(len(names)) + 0.4 - thickness / 2, names)
        axes.set(xlabel=label, ylim=(len(names) - 0.1, -0.5))
        axes.margins(x=0.08)
        figure.legend(loc="outside upper center", ncols=len(series), frameon=False)
    return path


def heat_maps(path: Path, tables: Mapping[str, tuple[Sequence[str], Any]]) -> Path:
    """For each language: its treebanks' names, and recall by training row and test column."""
    columns = min(3, len(tables))
    rows = -(-len(tables) // columns)
    with drawing(path, 4.2 * columns, 3.6 * rows) as figure:
        for number, (language, (names, values)) in enumerate(tables.items(), 1):
            axes = figure.add_subplot(rows, columns, number)
            low = np.min(values)
            axes.imshow(values, cmap="Blues", vmin=low, vmax=100 + (100 - low) * 0.8 + 0.01)
            for (row, column), value in np.ndenumerate(values):
                axes.text(column, row, f"{value:.2f}", ha="center", va="center", fontsize=8)
            axes.set_xticks(range(len(names)), names, rotation=30, ha="right")
            axes.set_yticks(range(len(names)), names)
            axes.set(title=language, xlabel="Tested on", ylabel="Trained on")
        figure.suptitle(RECALL)
    return path


def box_plots(path: Path, by_size: Mapping[int, Sequence[float]]) -> Path:
    with drawing(path, 7, 4) as figure:
        axes = figure.subplots()
        axes.boxplot(list(by_size.values()), tick_labels=list(map(str, by_size)))
        axes.set(xlabel="Training sentences", ylabel=RECALL)
    return path


def lines(path: Path, curves: Mapping[str, Mapping[int, float]]) -> Path:
    with drawing(path, 8, 4) as figure:
        axes = figure.subplots()
        for name, curve in curves.items():
            axes.plot(list(curve), list(curve.values()), marker=".", label=name)
        sizes = sorted({size for curve in curves.values() for size in curve})
        axes.set_xscale("log", base=2)
        axes.set_xticks(sizes, list(map(str, sizes)))
        axes.set(xlabel="Training sentences", ylabel=RECALL)
        figure.legend(loc="outside right center", frameon=False, fontsize=8)
    return path
