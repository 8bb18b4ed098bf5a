"""Batches, shuffles, deals, views and matches, and the base classes of every game."""

from cardgames.engine.arrays import Bits, Bools, Ints, Points, State, cases, in_any_deal, per_deal
from cardgames.engine.batch import Batch
from cardgames.engine.bits import NO_CARDS
from cardgames.engine.deal import Deal, IllegalMove, Position, Step
from cardgames.engine.game import Game, checked_game
from cardgames.engine.layout import CardSets, Layout
from cardgames.engine.match import CUT_SHORT_AFTER, Match, ScoreSheets
from cardgames.engine.narrator import InForce, Meter, Narrator
from cardgames.engine.numbering import Moves
from cardgames.engine.rules import RuleError
from cardgames.engine.tactics import Tactics
from cardgames.engine.view import View, ViewBatch
