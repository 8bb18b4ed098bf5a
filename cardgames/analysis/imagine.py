"""Deals that agree with all that a seat has seen. The odds panel and the coach both use them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardgames.analysis.clues import beliefs
from cardgames.analysis.estimate import Floats, effective_size
from cardgames.analysis.thumbs import on_turn
from cardgames.engine import chance
from cardgames.engine.batch import Batch
from cardgames.engine.packs import Heaps, Packs
from cardgames.engine.rows import Bits, Ints, cells
from cardgames.engine.view import Sight, View

MOST_DEALS = 50_000
_KEPT, _SEATS, _SLOTS = 1999, 2000, 3000  # streams of an imagined deal's key


class Imagined(NamedTuple):
    """Imagined `deals`, the `view` that each belongs to, and the `weight` to count it with."""

    deals: Batch
    view: Ints
    weight: Floats


def imagine(sight: Sight, views: Ints, keys: Bits, samples: int) -> Imagined:
    """About `samples` deals for each of the sight's `views`, shuffled by that view's key.

    Hidden slots are filled one at a time, the tightest first. The weights undo the bias of that
    order, and a filling that runs out of fitting cards is dropped.
    """
    game, moment, numbering = sight.game, sight.moment, sight.game.numbering
    view = np.arange(len(views), dtype=np.intp).repeat(samples)
    key = chance.mix(keys[:, None], np.arange(samples, dtype=np.intp)).ravel()
    unseen = sight.unseen.take(views)
    could_be, seats, room = _slots(sight, views, unseen, key.reshape(-1, samples))

    pool, rows = unseen.take(view), sight.rows[views][view]
    hands = Heaps(numbering, len(key), game.players)
    hands.put(sight.seat[views][view], sight.hand.take(views[view]))
    weight = np.ones(len(key))
    for slot in range(len(could_be)):
        at = ((seats[slot] >= 0) & (weight > 0)).nonzero()[0]
        card, choices = pool.pick(could_be[slot][at], chance.mix(key[at], _SLOTS + slot), at)
        weight[at] *= choices / np.maximum(room[slot][at], 1)
        if not choices.all():
            at, card = at[choices > 0], card[choices > 0]
        pool.remove(card, at)
        hands.add(card, cells(hands.held, seats[slot][at], at))

    cards = Packs(numbering, game.players, chance.shuffled(key, numbering.pack, pool.marks()), key)
    cards.hands, cards.face_up = hands, moment.face_up.take(rows)
    cards.top = len(numbering.pack) - moment.stock_size[rows]
    deals = Batch(game, moment.state.take(rows), cards)
    if not weight.all():
        alive = weight.nonzero()[0]
        deals, view, weight = deals.branched(alive), view[alive], weight[alive]
    return Imagined(deals, view, weight)


def _slots(sight: Sight, views: Ints, unseen: Heaps, keys: Bits) -> tuple[Bits, Ints, Ints]:
    """By slot and deal: what it could be, whose it is (-1 for none), and how many cards fit it."""
    numbering, samples = sight.game.numbering, keys.shape[1]
    held = sight.moment.hand_sizes[sight.rows[views]].astype(np.intp)
    hidden = held.sum(axis=1) - held[np.arange(len(views)), sight.seat[views]]
    # A slot is one number until the end: its room, its seat, and its place in `sets`.
    slots = np.full((len(views), samples, hidden.max()), 255 << 40, dtype=np.int64)
    sets = [0]
    lots = chance.fractions(chance.mix(keys[:, None], np.arange(held.shape[1])[:, None] + _SEATS))
    for place, (view, pool) in enumerate(zip(views.tolist(), unseen.cards(), strict=True)):
        clues = sight.moment.clues(sight.row_list[view])
        numbers = [numbering.of_card[card] for card in pool]
        cards, me, filled = int(numbering.cards), int(sight.seat[view]), 0
        for seat, hand in beliefs(clues, held[place].tolist(), cards, me).items():
            rooms = [sum(could_be >> card & 1 for card in numbers) for could_be in hand.could_be]
            groups = [room << 40 | (seat + 1) << 32 | len(sets) + g for g, room in enumerate(rooms)]
            sets += hand.could_be
            layouts = np.array([_repeated(groups, counts) for counts in hand.ways], dtype=np.int64)
            if len(layouts) > 1:
                odds = np.prod(np.power(rooms, list(hand.ways), dtype=np.float64), axis=1)
                odds = np.cumsum(odds * list(hand.ways.values()))
                layouts = layouts[odds[:-1].searchsorted(lots[place, seat] * odds[-1], "right")]
            slots[place, :, filled : filled + layouts.shape[1]] = layouts
            filled += layouts.shape[1]
    slots.sort(axis=2)
    by_slot = slots.reshape(keys.size, -1).T.copy()
    could_be = np.array(sets, dtype=np.uint64)[(by_slot & 0xFFFFFFFF).astype(np.intp)]
    return could_be, ((by_slot >> 32 & 255) - 1).astype(np.intp), (by_slot >> 40).astype(np.intp)


def _repeated(groups: Sequence[int], counts: Sequence[int]) -> list[int]:
    return [group for group, count in zip(groups, counts, strict=True) for _ in range(count)]


def imagine_one(view: View, seed: object, samples: int) -> Imagined:
    """About `samples` deals for one view. Without a seed, the view's own randomness is used."""
    sight, index = on_turn(view).source
    views = np.array([index], dtype=np.intp)
    key = sight.dice[views] if seed is None else chance.deal_keys(chance.read_seed(seed), views * 0)
    imagined = imagine(sight, views, key, samples)
    worth = effective_size(imagined.weight)
    if worth > 0.7 * samples:
        return imagined
    # Tight clues make the weights uneven. Imagine more, and keep each by the chance of its weight.
    more = max(samples * min(samples / max(worth, 1), 8), 8000)
    deals, owner, weight = imagine(sight, views, key, int(min(more, MOST_DEALS)))
    if not len(weight):
        raise ValueError("The clues in this deal are too tight to imagine hands that fit them.")
    enough = weight.sum() / samples
    kept = (chance.fractions(chance.mix(deals.cards.key, _KEPT)) * enough < weight).nonzero()[0]
    return Imagined(deals.branched(kept), owner[kept], np.maximum(weight[kept], enough))
