"""The built-in bots. Like a student's own, each is a function from a view to a move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import Any

import numpy as np

from cardgames import checks
from cardgames.analysis.estimate import Floats
from cardgames.analysis.playouts import play_out, search, sign, style_chances
from cardgames.analysis.sampling import Sampler, hands_are_known
from cardgames.cards import Move
from cardgames.engine import Game, Ints, View, ViewBatch, bits, rng
from cardgames.engine.tactics import Heuristic
from cardgames.language import Seat, Text, joined

__all__ = ["careful", "coach", "greedy", "random", "with_maxims"]


class HeuristicBot:
    """Makes the move that one of the game's heuristics rates best. Ties are decided at random."""

    def __init__(self, name: str, doc: str, heuristic: Heuristic | None = None) -> None:
        self.__name__, self.__doc__ = name, doc
        self.heuristic = name if heuristic is None else heuristic

    def __repr__(self) -> str:
        return f"bots.{self.__name__}"

    def __reduce__(self) -> Any:
        return self.heuristic if isinstance(self.heuristic, str) else (with_maxims, self.heuristic)

    def __call__(self, view: View) -> Move:
        views, index = on_turn(view).source
        if self not in views.answers:
            hand = views.hand.held
            liked = views.game.tactics.favourites(self.heuristic, views.state, hand, views.legal)
            views.answers[self] = bits.pick(liked, views.random_bits).tolist()
        return views.game.numbering.moves[views.answers[self][index]]


def on_turn(view: object) -> View:
    """`view`, if it is the view of a seat that has a move to make."""
    view = checks.instance("view", view, View, "deal.view(deal.turn)")
    if view.legal_moves:
        return view
    if view.turn is None:
        raise ValueError("The deal is over, so there is no move to choose.")
    raise ValueError(f"It is not seat {view.seat}'s turn. Use deal.view({view.turn}).")


random = HeuristicBot("random", "Any legal move, all equally likely.")
greedy = HeuristicBot("greedy", "The fixed baseline. To read its rule, see help(game.greedy).")
careful = HeuristicBot("careful", "A better rule of thumb. To read it, see help(game.careful).")


def with_maxims(*names: str) -> HeuristicBot:
    """A bot that follows these of a game's `tactics.maxims`, and otherwise chooses at random."""
    return HeuristicBot(f"with_maxims({', '.join(map(repr, names))})", "", names)


ROUNDS = 3  # each with twice the sampled deals of the one before
DROPPED_AT = 1.2  # standard errors behind, after a round
VIEWS_AT_ONCE = 150


def coach(view: View) -> Move:
    """The move that a hint would advise, judged on fewer sampled deals."""
    source, index = on_turn(view).source
    return view.game.numbering.moves[int(_race(source, np.array([index], dtype=np.intp))[0])]


def coach_moves(source: ViewBatch) -> Ints:
    """The coach's move in each of many views."""
    views = np.arange(len(source.rows), dtype=np.intp)
    groups = np.array_split(views, -(-len(views) // VIEWS_AT_ONCE))
    return np.concatenate([_race(source, group) for group in groups])


def _race(source: ViewBatch, views: Ints) -> Ints:
    """Plays the legal moves out on the same sampled deals, dropping those that fall behind."""
    game, legal, sampler = source.game, source.legal[:, views], Sampler(source, views)
    # The best style decides between equals, and where no sampled deal fits the clues.
    state, hand = source.state.take(views), source.hand.held[views]
    liked = game.tactics.favourites(game.tactics.best_style, state, hand, legal)
    gain = np.where(bits.members(legal), bits.members(liked) * 1e-6, -np.inf)  # [view, move]
    for place in hands_are_known(source, views).nonzero()[0][:, None]:
        # Any one deal will do, but tight clues leave few of those that are sampled.
        deal, _, _ = sampler.deals(place, source.random_bits[views[place]], 100)
        moves = bits.listed(legal[:, place])
        if len(deal) and (endings := search(deal.take(0 * moves), moves, {})):
            gain[place, np.delete(moves, endings.order(game, state.turn[place])[0])] = -np.inf
    chances = np.array([style_chances(source, view) for view in views.tolist()])
    counted, horizon = np.zeros(len(views)), game.tactics.moves_ahead()

    def summed(values: Floats) -> Floats:
        return np.bincount(cell, values, gain.size).reshape(gain.shape).astype(np.float64)

    for round_ in range(ROUNDS):
        if not len(undecided := (np.isfinite(gain).sum(axis=1) > 1).nonzero()[0]):
            break
        keys = rng.mix(source.random_bits[views[undecided]], round_ + 1)
        deals, place, weight = sampler.deals(undecided, keys, game.tactics.coach_deals * 2**round_)
        if not len(weight):
            continue
        owner = undecided[place]
        share = weight / np.bincount(owner, weight)[owner]
        size = 1 / np.bincount(owner, share**2)[owner]  # the effective size of each deal's sample
        counted += np.bincount(owner, share * size, minlength=len(views))

        deal, move = np.isfinite(gain)[owner].nonzero()
        view, share, tried = owner[deal], share[deal], deals.branched(deal)
        done = play_out(tried, move, {}, chances[view], lambda batch: batch.moves_made == horizon)
        scores = sign(game) * done.scores()[done.ids, state.turn[view]]
        cell = view * gain.shape[1] + move
        gain += summed(share * size[deal] * scores)

        leader = gain.argmax(axis=1, keepdims=True)
        leading = move == leader[view, 0]
        leader_scores = np.bincount(deal[leading], scores[leading], len(weight))
        error = np.sqrt(summed(share * (scores - leader_scores[deal]) ** 2) * counted[:, None])
        is_behind = gain.max(axis=1, keepdims=True) - gain >= DROPPED_AT * error
        gain[is_behind & (np.arange(gain.shape[1]) != leader)] = -np.inf
    return np.asarray(gain.argmax(axis=1))


UNKNOWN = Text(
    "Assumes that every shuffle that agrees with your cards and with the moves so far is equally "
    "likely. A forced draw shows what a hand lacks; a free choice of card shows nothing."
)
NAMED_BOT = Text("the {name} bot")
PLAYED_BY = Text("{seats} ({bot})")
KNOWN = Text(
    "Assumes a fair shuffle and these players: {players}. The cards that they chose are clues to "
    "their hands, and so are forced draws."
)
SINCE = Text("A free choice before move {number} shows nothing.")
OTHERS = Text("A free choice by anyone else shows nothing.")
MISFIT = Text("The moves so far do not fit these players: {players}.")


@dataclass(frozen=True)
class Opponents:
    """For each other seat, its bot if its way of choosing is known, and otherwise None.

    The bots made their seats' moves from `history[since]` on. `called` has other names for bots.
    """

    seats: Mapping[int, HeuristicBot | None]
    since: int = 0
    called: Mapping[Any, Text] = field(default_factory=dict)
    fit_the_moves: bool = True  # False once no sampled deal explains what the bots played

    @property
    def bots(self) -> dict[int, HeuristicBot]:
        """The known bots, by seat."""
        return {seat: bot for seat, bot in self.seats.items() if bot}

    @property
    def heuristics(self) -> dict[int, Heuristic]:
        """How the known bots play, by seat."""
        return {seat: bot.heuristic for seat, bot in self.bots.items()}

    def name(self, bot: HeuristicBot) -> Text:
        """What to call `bot` in a sentence."""
        return self.called.get(bot, NAMED_BOT(name=bot.__name__))

    def assumption(self, game: Game[Any]) -> Text:
        """What was assumed of the hidden hands."""
        usual = game.tactics.assumption(UNKNOWN)
        seats: dict[HeuristicBot, list[Seat]] = {}
        for seat, bot in self.bots.items():
            seats.setdefault(bot, []).append(Seat(seat))
        if not (players := [PLAYED_BY(seats=at, bot=self.name(bot)) for bot, at in seats.items()]):
            return usual
        if not self.fit_the_moves:
            return joined(MISFIT(players=players), usual)
        since, others = [SINCE(number=self.since + 1)], [OTHERS]
        limits = since * (self.since > 0) + others * (None in self.seats.values())
        return joined(KNOWN(players=players), *limits)


Player = Callable[[View], Any] | None  # None is a person
Seating = Player | Sequence[Player] | Opponents


def read_opponents(given: Seating, view: View) -> Opponents:
    """The view's opponents, from one player for all, or one for each seat or each other seat."""
    if isinstance(given, Opponents):
        return given
    seat, players = view.seat, view.game.players
    example = "bots.careful, or a list with a bot or None for each seat"
    if given is None or callable(given) or isinstance(given, str):
        seated: list[Any] = [given] * players
    else:
        seated = checks.listed("opponents", given, example)
    if len(seated) == players - 1:
        seated.insert(seat, None)
    if len(seated) != players:
        raise ValueError(f"opponents lists {len(seated)} for {players} seats. Give {example}.")
    for player in seated:
        if not (player is None or callable(player)):
            raise TypeError(f"opponents must be {example}, not {brief(player)}.")
    known = [player if isinstance(player, HeuristicBot) else None for player in seated]
    return Opponents({other: bot for other, bot in enumerate(known) if other != seat})
