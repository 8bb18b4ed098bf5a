"""Turns a simulation's scores into independent values, from which an interval can be made."""

import numpy as np

from cardgames.engine import Points


def one_seat_a_deal(scores: Points) -> Points:
    """One score from each deal, taking the seats in turn. A deal's scores are not independent."""
    deals = np.arange(len(scores))
    return np.asarray(scores[deals, deals % scores.shape[1]])
