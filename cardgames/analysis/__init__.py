"""Exact odds, simulation, bots and the coach. No display code."""

from cardgames.analysis.advice import Advice, Review, advise, review
from cardgames.analysis.distribution import Distribution, exactly
from cardgames.analysis.estimate import Estimate
from cardgames.analysis.formatting import figure, percent
from cardgames.analysis.lineup import Bot, BotError, name_of
from cardgames.analysis.simulation import Comparison, Results, compare, simulate
