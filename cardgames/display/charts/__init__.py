"""Charts for lessons. Each shows itself as a picture, and prints as its numbers."""

from cardgames.display.charts.bar_charts import bars, chances, distribution, histogram
from cardgames.display.charts.chart import Chart, png
from cardgames.display.charts.diagrams import combinations, tree, two_way_table, venn
from cardgames.display.charts.estimates import intervals, side_by_side
from cardgames.display.charts.trials import calibration, dots, long_run, two_way
