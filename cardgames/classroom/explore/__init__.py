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
