"""The pictures through which the results of an analysis show themselves."""

from cardgames.analysis.distribution import Distribution
from cardgames.display.charts import shapes
from cardgames.display.charts.canvas import png


def distribution(exact: Distribution) -> bytes:
    """A bar for each value, with its chance."""
    return png(shapes.distribution(exact))
