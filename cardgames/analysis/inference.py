"""What the moves so far say about the hidden hands.

Each card that a seat has been given is a slot with a set of cards that it could be. A draw shows
that no slot holds a card that fits. A played card came from one of the slots that could hold it,
and nobody knows which, so a hand is a list of possibilities, each with the number of ways in which
it can have come about. That makes every shuffle that agrees with the moves equally likely.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import TYPE_CHECKING, Any

import numpy as np

from cardgames.analysis.estimate import Floats, effective_size
from cardgames.engine import Batch, Bits, Bools, CardSets, Ints, View, bits, rng
from cardgames.engine.history import Evidence
from cardgames.engine.numbering import Numbering

if TYPE_CHECKING:
    from cardgames.analysis.bots import HeuristicBot, Opponents

# Beyond this many possibilities for one hand, which takes a long deal, the rarest are dropped.
MOST_POSSIBILITIES = 256


class Belief:
    """One hidden hand. `ways` maps a count of slots for each set in `could_be` to its weight."""

    def __init__(self, size: int, cards: int) -> None:
        self.could_be = [cards]
        self.ways: dict[tuple[int, ...], float] = {(size,): 1.0}

    def lacks(self, cards: int) -> None:
        """None of the slots holds one of `cards`."""
        if any(could_be & cards for could_be in self.could_be):
            self._regroup([could_be & ~cards for could_be in self.could_be])

    def draws(self, count: int, could_be: int) -> None:
        """`count` new slots come from a stock of the cards `could_be`."""
        if count:
            self.ways = {(*counts, count): weight for counts, weight in self.ways.items()}
            self._regroup([*self.could_be, could_be])

    def plays(self, card: int) -> None:
        """One of the slots turns out to be `card`."""
        sources = [group for group, could_be in enumerate(self.could_be) if could_be & card]
        ways: dict[tuple[int, ...], float] = defaultdict(float)
        total = sum(self.ways.values())
        for counts, weight in self.ways.items():
            for group in sources:
                if slots := counts[group]:
                    fewer = (*counts[:group], slots - 1, *counts[group + 1 :])
                    ways[fewer] += weight * slots / total
        if len(ways) > MOST_POSSIBILITIES:
            # The smallest key used its oldest slots first, so it allows every possible hand.
            kept = {min(ways), *nlargest(MOST_POSSIBILITIES - 1, ways, key=ways.__getitem__)}
            ways = {counts: weight for counts, weight in ways.items() if counts in kept}
        self.ways = ways

    def _regroup(self, could_be: list[int]) -> None:
        """Take `could_be` as the groups' sets, joining the groups whose sets are now the same."""
        self.could_be = list(dict.fromkeys(could_be))
        if len(self.could_be) < len(could_be):
            places = [self.could_be.index(cards) for cards in could_be]
            ways: dict[tuple[int, ...], float] = defaultdict(float)
            for counts, weight in self.ways.items():
                joined = [0] * len(self.could_be)
                for place, slots in zip(places, counts, strict=True):
                    joined[place] += slots
                ways[tuple(joined)] += weight
            self.ways = ways


def beliefs(moves: list[Evidence], sizes: Sequence[int], cards: int, me: int) -> dict[int, Belief]:
    """A belief about every hand except mine. `sizes` are those now, and `cards` is the pack."""
    first = first_sizes(moves, sizes)
    hands = {seat: Belief(size, cards) for seat, size in enumerate(first) if seat != me}
    stock = cards
    for move in moves:
        stock = update(move, hands, stock)
    return hands


def first_sizes(moves: list[Evidence], sizes: Sequence[int]) -> list[int]:
    """The sizes of the hands before the `moves`, from their `sizes` now."""
    first = list(sizes)
    for move in moves:
        first[move.seat] += bool(move.played)
        if any(move.drawn):
            first = [size - drawn for size, drawn in zip(first, move.drawn, strict=True)]
    return first


def update(move: Evidence, hands: Mapping[int, Belief | _SlotOdds], stock: int) -> int:
    """Update the hidden `hands` for one move. Returns the cards that can now be in the stock."""
    if mover := hands.get(move.seat):
        mover.lacks(move.ruled_out)
        if move.played:
            mover.plays(move.played)
    if any(move.drawn):
        for seat, hand in hands.items():
            from_old = min(move.drawn[seat], move.stock_size)
            hand.draws(from_old, stock)
            hand.lacks(move.in_no_hand)
            hand.draws(move.drawn[seat] - from_old, move.renewed)
    if mover and move.drew_none_of_them:
        mover.lacks(move.ruled_out)
    return move.renewed or stock


def favours_no_card(moves: list[Evidence], unseen: int, me: int) -> bool:
    """Whether no draw or renewal makes one `unseen` card more likely than another."""
    clues = [move.renewed for move in moves] + [m.ruled_out for m in moves if m.seat != me]
    return all(cards & unseen in (0, unseen) for cards in clues)


def legal_with(tables: Batch, held: CardSets) -> Bits:
    """Give the player on turn at each of the `tables` the hand `held`, and return their moves."""
    tables.cards.hands.put(tables.state.turn, held)
    return tables.legal()


class BotChoice:
    """One `move` of a `bot` with `size` cards, made at the table `before`: a batch of one.

    `guide` says roughly how much less likely each card, by number, makes the move. It is 0 only
    for a card that rules the move out. `chance` is exact.
    """

    def __init__(self, bot: HeuristicBot, before: Batch, move: int, size: int) -> None:
        self._bot, self._before, self._move = bot, before, move
        numbering = before.game.numbering
        numbers = np.array([*numbering.of_card.values()], dtype=np.intp)
        ties = self._ties_with_each(numbers)
        fewest = ties[ties > 0].min(initial=255)
        # A card is possible if it allows the move in any situation.
        usual = np.where(ties[0] > 0, ties[0], ties.max(axis=0))
        others = max(size - 2, 0) * np.maximum(usual - fewest, 0).mean() / 2
        odds = (fewest + others) / (np.maximum(usual, 1) + others)
        self.guide: Floats = np.ones(len(numbering.moves))
        self.guide[numbers] = odds * (usual > 0)
        if card := numbering.moves[move].card:
            self.guide[numbering.of_card[card]] = 1

    def chance(self, held: CardSets) -> Floats:
        """The chance of the move with each of these hands: one in the number of favourites."""
        tables = self._before.take(np.zeros(len(held.held), dtype=np.intp))
        legal = legal_with(tables, held)
        liked = tables.game.tactics.favourites(self._bot.heuristic, tables.state, held.held, legal)
        ties = self._tie(liked)
        if held.spare is not None:  # of identical cards in the hand, any one may have been played
            ties *= 1 + np.bitwise_count(held.spare & tables.game.numbering.copy_bits[self._move])
        return (ties > 0) / np.maximum(ties, 1)

    def _ties_with_each(self, cards: Ints) -> Ints:
        """`[situation, card]`: the size of the tie if the bot held just this card and its own.

        The first situation is that of the two cards. If the hand decides it, all the others follow.
        """
        game = self._before.game
        tables = self._before.take(np.zeros_like(cards))
        pairs = CardSets(game.numbering, len(cards))
        pairs.add(cards)
        pairs.add(np.full_like(cards, self._move))
        legal = legal_with(tables, pairs)
        situations = game.tactics.situation(tables.state, pairs.held)
        with_all = game.tactics.situation(self._before.state, game.numbering.any_card[None])
        if (situations != with_all).any():
            every = np.arange(len(game.tactics.situations), dtype=np.intp)
            situations = np.concatenate([situations, every.repeat(len(cards))])
            legal = np.tile(legal, len(every) + 1)
        favourites = game.tactics.ranking(self._bot.heuristic).best(legal, situations)
        return self._tie(favourites).reshape(-1, len(cards))

    def _tie(self, favourites: Bits) -> Ints:
        """How many `favourites` there are, or 0 if the move is not among them."""
        move = np.full(favourites.shape[1], self._move, dtype=np.intp)
        return bits.count(favourites).astype(np.intp) * bits.contains(favourites, move)


BALANCING_ROUNDS = 40
MOVES_REPLAYED = 40  # at least, with three or more players
_FREE, _PLAYED = -1, -2  # where a card is, if not in a seat's hand
_NO_LATER_SLOT = 1e-12


class _SlotOdds:
    """One seat's slots. `odds[slot, card]` is how well each card suits the moves since it came."""

    def __init__(self, numbering: Numbering, size: int) -> None:
        self._numbering = numbering
        self.odds = np.ones((size, len(numbering.moves)))
        self.played: list[tuple[int, Floats]] = []  # each card, with its odds for each slot

    def lacks(self, cards: int) -> None:
        if cards:
            self.odds *= ~_among(self._numbering, cards)

    def draws(self, count: int, could_be: int) -> None:
        if count:
            self.odds = np.vstack([self.odds, *[_among(self._numbering, could_be)] * count])

    def plays(self, card: int) -> None:
        number = int(self._numbering.move_at[card.bit_length() - 1])
        self.played.append((number, self.odds[:, number].copy()))


class ParticleFilter:
    """Samples the hidden hands of a `view`, given that known bots made their seats' moves.

    Each particle replays the deal. It fills the slots in order, with cards that the seat played
    later or that are still unseen, and is weighted by the exact chance of each bot's move. A slot
    prefers cards that suit the later moves, which wastes fewer particles. The weights undo this.
    """

    def __init__(self, view: View, opponents: Opponents) -> None:
        source, index = view.source
        self._numbering = numbering = view.game.numbering
        self._players, row = view.game.players, source.row_list[index]
        evidence = source.snapshot.evidence(row)
        self.start = start = _replay_start(evidence, self._players)
        self._moves = evidence[start:]
        self._unseen = numbering.numbers(view.unseen)
        sizes = first_sizes(self._moves, view.hand_sizes)
        slots = {at: _SlotOdds(numbering, n) for at, n in enumerate(sizes) if at != view.seat}
        # Before each move and after the last, the seats that have been given a hidden card.
        self._given = [[seat for seat in slots for _ in range(sizes[seat])]]
        self.choices: dict[int, BotChoice] = {}
        stock = int(numbering.first_bits)
        past = zip(
            self._moves, view.history[start:], source.snapshot.past(row)[start:], strict=True
        )
        for step, (shown, (seat, move), table) in enumerate(past):
            bot = opponents.bots.get(seat) if start + step >= opponents.since else None
            if bot and sizes[seat] > bool(move.card):
                choice = BotChoice(bot, table(), numbering.of_move[move], sizes[seat])
                self.choices[step] = choice
                slots[seat].odds *= choice.guide
            stock = update(shown, slots, stock)
            sizes[seat] -= bool(move.card)
            sizes = [size + drawn for size, drawn in zip(sizes, shown.drawn, strict=True)]
            self._given.append([at for at in slots for _ in range(shown.drawn[at])])
        # In a prepared position, cards that are out of play count as the stock.
        in_no_hand = len(view.unseen) - sum(sizes[seat] for seat in slots)
        self._lay_out(slots, _among(numbering, stock), in_no_hand)

    def hands(self, key: Bits, particles: int) -> tuple[CardSets, Floats, float] | None:
        """The hands that survive the replay, their weights and their effective size, if any do."""
        deals = _Particles(self._numbering, self._players, self._cards, key, particles)
        later = np.maximum(self._shares[::-1].cumsum(axis=0)[::-1], _NO_LATER_SLOT)
        plays = {seat: iter(places) for seat, places in self._plays.items()}
        slot = 0
        for step, seats in enumerate(self._given):
            for seat in seats:
                deals.fill(slot, seat, self._shares[slot], later[slot], later[slot + 1])
                slot += 1
                if not deals:
                    return None
            if step < len(self._moves):
                seat, choice = self._moves[step].seat, self.choices.get(step)
                if choice:
                    deals.weigh(seat, choice)
                if seat in plays and self._moves[step].played:
                    deals.play(seat, next(plays[seat]))
                if not deals:
                    return None
        return deals.finished(self._shares[:-1, -len(self._unseen) :].sum(axis=1))

    def _lay_out(self, slots: Mapping[int, _SlotOdds], stock: Bools, stock_size: int) -> None:
        """List the `_cards` to place, and the `_shares[slot, card]`. The last slot is the stock."""
        seats = np.array([seat for given in self._given for seat in given])
        played = [(seat, *play) for seat, own in slots.items() for play in own.played]
        self._cards = np.array([*(card for _, card, _ in played), *self._unseen], dtype=np.intp)
        self._plays: dict[int, list[int]] = {seat: [] for seat in slots}
        odds = np.zeros((len(seats) + 1, len(self._cards)))
        for place, (seat, _, by_slot) in enumerate(played):
            odds[(seats == seat).nonzero()[0][: len(by_slot)], place] = by_slot
            self._plays[seat].append(place)
        for seat, own in slots.items():
            odds[(seats == seat).nonzero()[0], len(played) :] = own.odds[:, self._unseen]
        odds[-1, len(played) :] = stock[self._unseen]
        self._shares = _balanced(odds, np.array([1] * len(seats) + [stock_size]))


class _Particles:
    """The particles during a replay. `_place[card, particle]` is a seat, _FREE or _PLAYED."""

    def __init__(self, numbering: Numbering, players: int, cards: Ints, key: Bits, count: int):
        self._cards, self._players, self._count = cards, players, count
        self._keys = rng.mix(key, np.arange(count, dtype=np.intp))
        self._hands = CardSets(numbering, count, players)
        self._place = np.full((len(cards), count), _FREE, dtype=np.int8)
        self._weight = np.ones(count)
        self._filled = 0
        # At each resampling: how many slots were filled, and the ancestor of each particle.
        self._ancestors: list[tuple[int, Ints]] = []

    def __len__(self) -> int:
        return len(self._weight)

    def fill(self, slot: int, seat: int, share: Floats, before: Floats, after: Floats) -> None:
        """Fill a slot. A card's odds are this slot's `share` of it over the shares `after`."""
        self._resample_if_uneven()
        fitting = share.nonzero()[0]
        if not len(fitting):
            return self._reweigh(0)
        free, rows = self._place[fitting] == _FREE, np.arange(len(self._weight))
        odds = free * (share / after)[fitting, None]
        for card in range(1, len(odds)):  # several times as quick as cumsum
            odds[card] += odds[card - 1]
        lots = rng.fractions(rng.mix(self._keys[: len(rows)], slot + 1)) * odds[-1]
        taken = fitting[(odds[:-1] <= lots).sum(axis=0, dtype=np.uint16)]
        self._place[taken, rows] = seat
        self._hands.add(self._cards[taken], rows * self._players + seat)
        self._filled = slot + 1
        left_out = (self._place[after == _NO_LATER_SLOT] == _FREE).any(axis=0)
        self._reweigh(odds[-1] * np.exp(np.log(after / before)[fitting] @ free) * ~left_out)

    def weigh(self, seat: int, choice: BotChoice) -> None:
        """Weigh by the exact chance of a choice, and divide out the guide that the shares used."""
        guide = choice.guide[self._cards]
        biased = ((guide > 0) & (guide != 1)).nonzero()[0]
        bias = np.exp(np.log(guide[biased]) @ (self._place[biased] == seat))
        self._reweigh(choice.chance(self._hands.take_cells(self._cells(seat))) / bias)

    def play(self, seat: int, card: int) -> None:
        """Take a played card from the hand."""
        self._place[card] = _PLAYED
        self._hands.remove(self._cards[[card]], self._cells(seat))

    def finished(self, still_held: Floats) -> tuple[CardSets, Floats, float]:
        """The hands. Particles with a common ancestor share cards, so they count for less."""
        starts = [0, *(filled for filled, _ in self._ancestors)]
        parts = np.add.reduceat(np.append(still_held, 0), starts) / still_held.sum()
        families: Any = [np.bincount(ancestor, self._weight) for _, ancestor in self._ancestors]
        sizes = [*map(effective_size, [*families, self._weight])]
        return self._hands, self._weight, float(1 / (parts / sizes).sum())

    def _cells(self, seat: int) -> Ints:
        return np.arange(len(self._weight), dtype=np.intp) * self._players + seat

    def _reweigh(self, factor: Floats | int) -> None:
        self._weight *= factor
        if not self._weight.all():
            self._keep(self._weight.nonzero()[0])
        self._weight /= self._weight.sum()

    def _resample_if_uneven(self) -> None:
        if effective_size(self._weight) < self._count / 2:
            start = rng.fractions(rng.mix(self._keys[:1], -self._filled))
            lots = (np.arange(self._count) + start) / self._count
            self._ancestors.append((self._filled, np.arange(len(self._weight), dtype=np.intp)))
            self._keep(self._weight.cumsum()[:-1].searchsorted(lots, "right"))
            self._weight[:] = 1

    def _keep(self, rows: Ints) -> None:
        self._hands, self._place = self._hands.take(rows), self._place.take(rows, axis=1)
        self._weight = self._weight[rows]
        self._ancestors = [(filled, ancestor[rows]) for filled, ancestor in self._ancestors]


def _replay_start(moves: list[Evidence], players: int) -> int:
    """The move at which a replay starts: a recent renewal of the stock, or else the first move.

    At a renewal every unseen card is in a hand. With two players that shows the whole hand, so
    nothing is lost. With more, the earlier moves still hint at who holds what, so it goes back
    further.
    """
    latest = len(moves) - MOVES_REPLAYED * (players > 2)
    renewals = (step for step, move in enumerate(moves) if move.renewed and step < latest)
    return max(renewals, default=0)


def _among(numbering: Numbering, cards: int) -> Bools:
    """For each card's number, whether it is in the set `cards`."""
    return np.asarray(numbering.own_bit & np.uint64(cards) != 0)


def _balanced(odds: Floats, room: Ints) -> Floats:
    """`odds`, scaled so that each card has one place and each slot its `room` (Sinkhorn)."""
    by_card = np.ones(odds.shape[1])
    for _ in range(BALANCING_ROUNDS):
        by_slot = room / np.maximum(odds @ by_card, 1e-100)
        by_card = 1 / np.maximum(by_slot @ odds, 1e-100)
    return by_slot[:, None] * odds * by_card
