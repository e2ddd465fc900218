"""Importing this gives matplotlib the documents' style."""

from pathlib import Path

from matplotlib import pyplot, style
from matplotlib.axes import Axes
from matplotlib.container import BarContainer

MOST_LABELS = 24

style.use(Path(__file__).with_name("chart.mplstyle"))


def finish(axes: Axes, path: str, number: str = "{:,.0f}") -> None:
    """Puts values on the bars, and the legend where it covers nothing."""
    bars = [each for each in axes.containers if isinstance(each, BarContainer)]
    is_stacked = any(bar.xy[each.orientation == "vertical"] for each in bars for bar in each)
    if len(axes.patches) <= MOST_LABELS and not is_stacked and not axes.texts:
        for each in bars:
            axes.bar_label(each, fmt=number, padding=3)
            values, edge = (axes.yaxis, "left") if each.orientation == "vertical" else (axes.xaxis, "bottom")
            values.set_ticks([])
            axes.spines[edge].set_visible(False)
    if legend := axes.get_legend():
        legend.remove()
        if len(axes.get_legend_handles_labels()[1]) > 1:
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    axes.figure.savefig(path)
    pyplot.close(axes.figure)  # or pandas would draw the next series over it
