"""Importing this gives matplotlib the documents' style."""

import re
from calendar import month_abbr
from pathlib import Path

from look import RULE, is_chinese
from matplotlib import pyplot, style
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.patches import Wedge
from matplotlib.text import Text

MONTHS = {name: f"{n}月" for n, name in enumerate(month_abbr) if name}

style.use(Path(__file__).with_name("chart.mplstyle"))


def finish(axes: Axes, path: str, number: str = "{:,.0f}") -> None:
    """Puts values on the bars, or else a grid behind them, and the legend where it covers nothing."""
    if legend := axes.get_legend():
        legend.remove()
        if len(axes.get_legend_handles_labels()[1]) > 1:
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    if is_chinese(axes.get_title("left")):
        _name_months(axes)
    _lighten_shares(axes)
    bars = [each for each in axes.containers if isinstance(each, BarContainer)]
    is_lying = any(each.orientation == "horizontal" for each in bars)
    values, edge = (axes.xaxis, "bottom") if is_lying else (axes.yaxis, "left")
    axes.spines[edge].set_visible(False)
    if _label(axes, bars, number, is_lying):
        values.set_ticks([])
    else:
        values.grid(color=f"#{RULE}", linewidth=0.5)
    axes.figure.savefig(path)
    pyplot.close(axes.figure)  # or pandas would draw the next series over it


def _label(axes: Axes, bars: list[BarContainer], number: str, is_lying: bool) -> bool:
    """Whether it could: a label must be no broader than its bar, or it would cover the next."""
    is_stacked = any(bar.xy[not is_lying] for each in bars for bar in each)
    if not bars or is_stacked or axes.texts:
        return False
    labels = [label for each in bars for label in axes.bar_label(each, fmt=number, padding=3, fontsize=9)]
    axes.figure.draw_without_rendering()
    room = abs(bars[0][0].get_window_extent().size[int(is_lying)]) * (1.2 if len(bars) == 1 else 1)
    if all(_breadth(label, is_lying) <= room for label in labels):
        return True
    for label in labels:
        label.remove()
    return False


def _breadth(label: Text, is_lying: bool) -> float:
    box = label.get_window_extent()
    return 0.8 * box.height if is_lying else box.width  # digits do not fill a line's height


def _lighten_shares(axes: Axes) -> None:
    """Dark digits cannot be read on a pie's dark wedge."""
    for wedge in axes.findobj(Wedge):
        for text in axes.texts:
            is_inside = wedge.get_path().contains_point(text.get_position())
            if is_inside and sum(wedge.get_facecolor()[:3]) < 1.5:
                text.set_color("white")


def _name_months(axes: Axes) -> None:
    """pandas names them in English."""
    limits, month = axes.get_xlim(), re.compile(rf"\b(?:{'|'.join(MONTHS)})\b")
    for minor in (False, True):
        labels = [label.get_text() for label in axes.get_xticklabels(minor=minor)]
        if any(map(month.search, labels)):
            named = [month.sub(lambda found: MONTHS[found[0]], label) for label in labels]
            axes.set_xticks(axes.get_xticks(minor=minor), named, minor=minor)
    axes.set_xlim(limits)
