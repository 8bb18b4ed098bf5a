"""Deals that agree with all that a seat has seen. The odds panel and the coach both use them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.analysis.estimate import Floats, effective_size
from cardgames.analysis.inference import ParticleFilter, beliefs, favours_no_card
from cardgames.cards import Cards
from cardgames.engine import Batch, Bits, Bools, CardSets, Ints, Layout, View, ViewBatch, rng
from cardgames.reading import read_seed

if TYPE_CHECKING:
    from cardgames.analysis.bots import Opponents

MOST_DEALS = 50_000
FEWEST_PARTICLES = 500  # with fewer, a replay of a long deal may lose them all
_STOCKS, _KEPT, _SEATS, _SLOTS = 1998, 1999, 2000, 3000  # streams of a sampled deal's key

# A slot is packed into one number, so that sorting puts the tightest first. From the top bits
# down: how many unseen cards could fill it (its room), its seat, and the index of those cards' set.
Slots = NDArray[np.uint32]
_ROOM, _SEAT = 24, 20
_NO_SLOT = 255 << _ROOM


class Sample(NamedTuple):
    """The `deals` sampled for one view, with a `weight` for each.

    They are as precise as `effective_size` independent deals. If the sample `is_uniform`, no clue
    favours one unseen card over another. `opponents` says whose choices were used as clues.
    """

    deals: Batch
    weight: Floats
    effective_size: float
    is_uniform: bool
    opponents: Opponents


class Sampler:
    """Samples deals for some `views` of a batch. Their clues are worked through once."""

    def __init__(self, source: ViewBatch, views: Ints) -> None:
        self._source, self._views = source, views
        self._unseen = source.unseen.take(views)
        self._sets = [0]
        self._hands = list(map(self._layouts, views.tolist(), self._unseen.cards()))

    def deals(self, places: Ints, keys: Bits, samples: int) -> tuple[Batch, Ints, Floats]:
        """About `samples` deals for each of the views at `places`, with their views and weights.

        Slots with a clue are filled one at a time, the tightest first. The weights undo the bias
        of that order, and a filling that runs out of fitting cards is dropped. The rest are dealt.
        """
        source, views = self._source, self._views[places]
        game, snapshot, numbering = source.game, source.snapshot, source.game.numbering
        view = np.arange(len(views), dtype=np.intp).repeat(samples)
        key = rng.mix(keys[:, None], np.arange(samples, dtype=np.intp)).ravel()
        slots = self._slots(places, key.reshape(-1, samples))
        seats, room = (slots >> _SEAT & 15).astype(np.intp), slots >> _ROOM

        pool, rows = self._unseen.take(places[view]), source.rows[views][view]
        hands = CardSets(numbering, len(key), game.players)
        hands.put(source.seat[views][view], source.hand.take(views[view]))
        weight, size, sets = np.ones(len(key)), pool.sizes(), np.array(self._sets, dtype=np.uint64)
        for slot in range(len(slots)):
            at = ((room[slot] < size) & (weight > 0)).nonzero()[0]
            if not len(at):
                break
            could_be = sets[slots[slot][at] & (1 << _SEAT) - 1]
            card, choices = pool.pick(could_be, rng.mix(key[at], _SLOTS + slot), at)
            # The share of its cards that is left, against that share for a slot with no clue.
            weight[at] *= choices / np.maximum(room[slot][at], 1) / (1 - slot / size[at])
            if not choices.all():
                at, card = at[choices > 0], card[choices > 0]
            pool.remove(card, at)
            hands.add(card, at * game.players + seats[slot][at])

        cards = _laid_out(hands, snapshot.face_up.take(rows), pool, key)
        for seat, has_no_clue in zip(seats, room == size, strict=True):
            cards.draw(seat, when=has_no_clue)
        cards.top = len(numbering.pack) - snapshot.stock_size[rows]
        deals = Batch(game, snapshot.state.take(rows), cards)
        if not weight.all():
            alive = weight.nonzero()[0]
            deals, view, weight = deals.branched(alive), view[alive], weight[alive]
        return deals, view, weight

    def _layouts(self, view: int, unseen: Cards) -> dict[int, tuple[Slots, Floats]]:
        """For each other seat: a row of slots for each possibility, and their running odds."""
        source, numbering, found = self._source, self._source.game.numbering, {}
        numbers = [numbering.bit_of[card] for card in unseen]
        shown, me = source.snapshot.evidence(source.row_list[view]), int(source.seat[view])
        hands = beliefs(shown, source.hand_sizes[view], int(numbering.first_bits), me)
        for seat, hand in hands.items():
            rooms = [sum(could_be >> card & 1 for card in numbers) for could_be in hand.could_be]
            groups = [
                room << _ROOM | seat << _SEAT | place
                for place, room in enumerate(rooms, len(self._sets))
            ]
            self._sets += hand.could_be
            layouts = np.array([np.repeat(groups, counts) for counts in hand.ways], dtype=np.uint32)
            odds = np.prod(np.power(rooms, list(hand.ways), dtype=np.float64), axis=1)
            found[seat] = layouts, np.cumsum(odds * list(hand.ways.values()))
        return found

    def _slots(self, places: Ints, keys: Bits) -> Slots:
        """`[slot, deal]`: one possibility for every hand, by its odds, the tightest slot first."""
        views = [self._hands[place] for place in places.tolist()]
        most = max(sum(layouts.shape[1] for layouts, _ in hands.values()) for hands in views)
        slots = np.full((*keys.shape, most), _NO_SLOT, dtype=np.uint32)
        for own, key, hands in zip(slots, keys, views, strict=True):
            filled = 0
            for seat, (layouts, odds) in hands.items():
                if len(layouts) > 1:
                    lots = rng.fractions(rng.mix(key, _SEATS + seat))
                    layouts = layouts[odds[:-1].searchsorted(lots * odds[-1], "right")]
                own[:, filled : filled + layouts.shape[1]] = layouts
                filled += layouts.shape[1]
        slots.sort(axis=2)
        return slots.reshape(keys.size, -1).T.copy()


def _laid_out(hands: CardSets, face_up: CardSets, stock: CardSets, key: Bits) -> Layout:
    """These cards in their places, with the `stock` shuffled by `key`."""
    numbering = hands.numbering
    order = rng.shuffled(key, numbering.pack, stock.marks())
    cards = Layout(numbering, hands.held.shape[1], order, key)
    cards.hands, cards.face_up = hands, face_up
    cards.top = len(numbering.pack) - stock.sizes().astype(np.intp)
    return cards


def hands_are_known(source: ViewBatch, views: Ints) -> Bools:
    """For each view, whether the others hold no cards, or one of them holds all the unseen ones."""
    sizes = source.snapshot.hand_sizes[source.rows[views]]
    sizes[np.arange(len(views)), source.seat[views]] = 0
    return np.asarray((sizes.max(axis=1) == 0) | (sizes.max(axis=1) == source.unseen.sizes(views)))


def sample_deals(view: View, seed: object, deals: int, opponents: Opponents) -> Sample:
    """About so many `deals` that agree with `view`. The seed defaults to the view's own.

    If the `opponents` cannot have made the moves, their choices are not used as clues.
    """
    (source, index), deals = view.source, checks.whole("deals", deals, 10, MOST_DEALS)
    views, first = np.array([index], dtype=np.intp), np.zeros(1, dtype=np.intp)
    key = source.random_bits[views] if seed is None else rng.deal_keys(read_seed(seed), first)
    if opponents.bots and (replay := ParticleFilter(view, opponents)).choices:
        if found := _filtered(view, replay, key, deals):
            if view.game.players > 2:
                opponents = replace(opponents, since=max(opponents.since, replay.start))
            return Sample(*found, False, opponents)
        opponents = replace(opponents, fit_the_moves=False)
    sampler = Sampler(source, views)
    batch, _, weight = sampler.deals(first, key, deals)
    if (size := effective_size(weight)) <= 0.7 * deals:
        batch, _, weight = sampler.deals(first, key, _more(deals, deals, size))
        if not len(weight):
            raise ValueError("The clues in this deal are too tight to imagine hands that fit them.")
        kept, weight = _thinned(weight, batch.cards.key, deals)
        batch = batch.branched(kept)
    unseen = int(source.unseen.held[index] & view.game.numbering.first_bits)
    uniform = favours_no_card(source.snapshot.evidence(source.row_list[index]), unseen, view.seat)
    return Sample(batch, weight, effective_size(weight), uniform, opponents)


def _filtered(
    view: View, replay: ParticleFilter, key: Bits, deals: int
) -> tuple[Batch, Floats, float] | None:
    """Deals from the particle filter, their weights and their effective size."""
    particles = max(deals, FEWEST_PARTICLES)
    found = replay.hands(key, particles)
    if (size := found[2] if found else 0) < deals / 3:
        found = replay.hands(key, _more(deals, particles, size))
    if not found:
        return None
    hands, weights, size = found
    keys = rng.mix(rng.mix(key, _STOCKS), np.arange(len(weights), dtype=np.intp))
    kept, weight = _thinned(weights, keys, deals)
    added_by_thinning = max(1 / effective_size(weight) - 1 / effective_size(weights), 0)
    variance = 1 / size + added_by_thinning

    (source, index), players = view.source, view.game.players
    own, hands = np.full_like(kept, index), hands.take(kept)
    rows, first_seats = source.rows[own], np.arange(len(kept), dtype=np.intp) * players
    hands.put(source.seat[own], source.hand.take(own))
    face_up = source.snapshot.face_up.take(rows)
    stock = face_up.rest(*(hands.take_cells(first_seats + seat) for seat in range(players)))
    cards = _laid_out(hands, face_up, stock, keys[kept])
    cards.top[:] = len(view.game.pack) - view.stock_size
    return Batch(view.game, source.snapshot.state.take(rows), cards), weight, max(1 / variance, 2)


def _more(wanted: int, tried: int, size: float) -> int:
    """How many deals to sample, after those `tried` gave too small an effective `size`."""
    return int(min(max(tried * min(wanted / max(size, 1), 8), 8000), MOST_DEALS))


def _thinned(weight: Floats, keys: Bits, samples: int) -> tuple[Ints, Floats]:
    """About `samples` of the deals, each kept by the chance of its weight, and the new weights."""
    enough = weight.sum() / samples
    kept = (rng.fractions(rng.mix(keys, _KEPT)) * enough < weight).nonzero()[0]
    return kept, np.maximum(weight[kept], enough)
