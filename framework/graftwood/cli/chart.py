"""The picture that `graftwood sim --plot` saves. Only this module needs matplotlib."""

import io
from collections import Counter
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from graftwood.base.problems import GraftwoodError
from graftwood.tactics import Estimate, SimReport

RESULT_COLORS = {"won": "#3f8a45", "lost": "#c4452f", "unfinished": "#8b8d98"}


def save_chart(report: SimReport, scene: str, path: Path) -> None:
    moves, damage = report.moves, report.damage
    bars = max(sum(map(len, table.values())) for table in (moves, damage))
    figure = Figure(figsize=(13, min(max(1.5 + 0.25 * bars, 4), 60)), layout="constrained")
    rate, low, high = report.win_rate
    figure.suptitle(
        f"{scene}: {rate:.1%} of {report.runs} battles won ({low:.1%} to {high:.1%}). "
        "Whiskers are 95% intervals.",
        parse_math=False,
    )
    lengths, shares, harm = (figure.add_subplot(1, 3, place) for place in (1, 2, 3))
    colors = {unit: f"C{index}" for index, unit in enumerate(sorted({*moves, *damage}))}
    _draw_lengths(lengths, report)
    _draw_table(shares, "Share of each unit's moves", moves, colors)
    shares.xaxis.set_major_formatter(PercentFormatter(1))
    _draw_table(harm, "Damage in a battle, by source", damage, colors)
    for axes in (lengths, shares, harm):
        axes.spines[["top", "right"]].set_visible(False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=100)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture.getvalue())
    except OSError as error:
        raise GraftwoodError(
            f"cannot write the chart: {error.strerror}. Give --plot another path.", file=str(path)
        ) from None


def _draw_lengths(axes: Axes, report: SimReport) -> None:
    below: Counter[int] = Counter()
    for result, color in RESULT_COLORS.items():
        if counts := Counter(b.rounds for b in report.battles if b.result == result):
            bottoms = [below[rounds] for rounds in counts]
            axes.bar(list(counts), list(counts.values()), bottom=bottoms, color=color, label=result)
            below += counts
    axes.set(title="Length", xlabel="Rounds", ylabel="Battles", ylim=(0, max(below.values()) * 1.2))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.legend(frameon=False)


def _draw_table(
    axes: Axes, title: str, table: dict[str, dict[str, Estimate]], colors: dict[str, str]
) -> None:
    rows = [(unit, name, figure) for unit, row in table.items() for name, figure in row.items()]
    for place, (unit, _, (value, low, high)) in enumerate(rows):
        axes.barh(place, value, color=colors[unit])
        if low is not None and high is not None:
            axes.hlines(place, low, high, color="black")
    labels = [f"{unit}: {name}" for unit, name, _ in rows]
    axes.set_yticks(range(len(rows)), labels, parse_math=False)
    axes.invert_yaxis()
    axes.set_title(title)
