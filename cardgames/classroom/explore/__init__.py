"""Charts with controls. Each starts on seeded deals, and `.chart` is the chart on show."""

from cardgames.classroom.explore.cards import (
    binomial,
    combinations,
    long_run,
    tree,
    two_way_table,
    venn,
)
from cardgames.classroom.explore.games import (
    answering,
    draws,
    house_rules,
    obstacles,
    penalties,
    seats,
    stuck,
    track,
)

__all__ = [
    "answering",
    "binomial",
    "combinations",
    "draws",
    "house_rules",
    "long_run",
    "obstacles",
    "penalties",
    "seats",
    "stuck",
    "track",
    "tree",
    "two_way_table",
    "venn",
]
