"""What an object sends to a notebook: a picture or a widget beside stable text, or progress."""

import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from IPython.display import display

from cardgames.analysis import Advice, Comparison, Distribution, Results
from cardgames.cards import Card, Cards, Move
from cardgames.display import charts, pictures
from cardgames.display.charts import estimates
from cardgames.display.charts.widget import ChartWidget, PictureWidget
from cardgames.display.host import HAS_SAVE_HOOK, is_page
from cardgames.display.marks import Picture
from cardgames.displayable import Progress
from cardgames.engine import Deal, Game, Match, View

PICTURES: dict[type, Any] = {
    Card: lambda card: pictures.cards_picture([card]),
    Cards: pictures.cards_picture,
    Move: pictures.move_picture,
    Deal: pictures.table_picture,
    View: lambda view: pictures.table_picture(view, view),
    Match: pictures.match_picture,
    Game: pictures.game_picture,
    Distribution: charts.distribution,
    Results: estimates.results_chart,
    Advice: estimates.advice_chart,
    Comparison: estimates.comparison_chart,
    charts.Chart: lambda chart: chart,
}


def picture_of(value: object) -> Any:
    """The Picture or the Chart that shows `value`, or None if its text must do."""
    return next((draw(value) for kind, draw in PICTURES.items() if isinstance(value, kind)), None)


def bundle(text: str, shown: Any) -> Any:
    """The notebook output for `text` beside `shown`: a Picture, a Chart, a widget or None."""
    if isinstance(shown, charts.Chart):
        # Only our server's save hook keeps a widget's picture for the day when the kernel is gone.
        shown = ChartWidget(shown) if is_page() or HAS_SAVE_HOOK in os.environ else shown.picture()
    if isinstance(shown, Picture) and is_page():
        shown = PictureWidget(picture=shown.json(), text=text)
    if shown is None:
        return {"text/plain": text}
    if not isinstance(shown, Picture):
        return shown._repr_mimebundle_() | {"text/plain": text}
    # An untrusted notebook drops an SVG, and keeps a PNG.
    data = {"text/plain": text, "image/png": b64encode(shown.png()).decode("ascii")}
    return data, {"image/png": {"alt": text}}


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A function to call with `(done, total)`. A run of under a second shows no bar."""
    started, output = monotonic(), None
    due = started + 1

    def report(done: int, total: int) -> None:
        nonlocal due, output
        if (now := monotonic()) < due or not 0 < done < total:
            return
        # nbval passes over updates, so it finds nothing to compare, however slow the machine is.
        output = output or display({}, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        due = now + 0.1
        bar = (
            f'<label><progress value="{done}" max="{total}"></progress> {done:,} of {total:,}, '
            f"about {(now - started) * (total - done) / done:.0f} s to go. "
            "To stop, choose Kernel, then Interrupt.</label>"
        )
        output.update({"text/html": bar}, raw=True)

    try:
        yield report
    finally:
        if output:
            output.update({}, raw=True)
