"""What lies on the felt, as plain data for the browser. Hidden cards are left out here."""

from collections.abc import Callable

from cardgames.cards import SUIT_SIGNS, Card, Move
from cardgames.display.table import words
from cardgames.display.table.forms import Json
from cardgames.display.table.sitting import Sitting
from cardgames.engine.deal import Deal
from cardgames.engine.scene import InForce, Meter
from cardgames.engine.sheet import RANK_NAMES
from cardgames.language import JOKER_NAME, SUIT_NAMES, Seat, Text, number, verbatim

Say = Callable[[Text], str]


def button(action: str, label: str, value: object = None, **more: object) -> Json:
    """A button that sends `action` and `value`. It may be `primary`, or not `enabled`."""
    return {"action": action, "value": value, "label": label, **more}


def card_name(card: Card) -> Text:
    """A card as a screen reader should speak it."""
    if card.suit is None:
        return JOKER_NAME
    return words.CARD(rank=RANK_NAMES[card.rank], suit=SUIT_NAMES[card.suit])


def felt(sitting: Sitting, names: list[str], say: Say) -> Json:
    """The seats, the middle of the table, and what may be done now."""
    deal, scene = sitting.shown, sitting.shown.scene
    stock = {"count": deal.stock_size, "caption": say(words.STOCK(count=deal.stock_size))}
    last = deal.history[-1] if deal.history else None
    prompt, actions = _prompt(sitting, say)
    nothing_to_follow = deal.is_over and isinstance(scene.focus, InForce)
    return {
        "step": len(deal.history),
        "last": last and {"seat": last.seat, "card": last.move.card},
        "seats": _seats(sitting, names, say),
        "stock": stock if scene.has_stock else None,
        "pile": _pile(deal, say),
        "focus": None if nothing_to_follow else _focus(scene.focus, say),
        "notes": [*map(say, scene.notes)],
        "told": " ".join(map(say, deal.told)),
        "prompt": prompt,
        "actions": actions,
        "moves": _card_moves(deal.legal_moves, say) if sitting.can_move else None,
        "replay": _replay(sitting, say),
    }


def _seats(sitting: Sitting, names: list[str], say: Say) -> list[Json]:
    deal, near, players = sitting.shown, sitting.near, sitting.game.players
    sizes, scores, hands, open_seats = deal.hand_sizes, deal.scores, deal.hands, sitting.open_seats
    latest = dict(deal.history[1 - players :])
    seats = []
    for place in range(players):
        seat = ((near or 0) + place) % players
        facts = [words.CARDS(n=sizes[seat]), *([words.POINTS(n=scores[seat])] * any(scores))]
        tag = words.BOT if seat not in sitting.people else words.YOU
        seats.append(
            {
                "number": seat,
                "name": names[seat],
                "tag": "" if tag is words.YOU and len(sitting.people) > 1 else say(tag),
                "facts": " · ".join(say(fact).replace(" ", "\N{NO-BREAK SPACE}") for fact in facts),
                "count": sizes[seat],
                "cards": list(hands[seat]) if seat in open_seats else None,
                "last": move_label(latest[seat], say) if seat in latest else None,
                "near": seat == near,
                "turn": seat == deal.turn,
                "won": seat in deal.winners,
            }
        )
    return seats


def _pile(deal: Deal, say: Say) -> Json:
    """The cards on the table. A trick stays in sight, marked as taken, until the next move."""
    step = deal.last_step
    if step and not deal.table and (taken := list(step.trick)):
        return {"cards": taken, "taken": True, "caption": say(words.TAKEN)}
    return {"cards": list(deal.table), "caption": say(words.PILE(count=len(deal.table)))}


def move_label(move: Move, say: Say) -> str:
    """A move in a few signs, or in a word of the table's language."""
    return say(verbatim(move))


def _focus(focus: Meter | InForce | None, say: Say) -> Json | None:
    match focus:
        case Meter(total, limit, marks):
            return {
                "total": total,
                "limit": limit,
                "marks": list(marks),
                "text": number(total),
                "caption": say(words.TOTAL(total=total, limit=limit)),
                "spoken": say(words.TRACK(total=total, limit=limit, marks=marks)),
            }
        case InForce(suit, rank):
            caption = words.FOLLOW_EITHER if rank else words.FOLLOW_SUIT
            rank_name = rank and RANK_NAMES[rank]
            said = say(caption(suit=SUIT_NAMES[suit], rank=rank_name))
            return {"sign": SUIT_SIGNS[suit], "caption": said}
    return None


def _offer(move: Move, say: Say) -> Json:
    """The button for a move without a card, or for one way to play a card."""
    if move.named:
        name, question = say(SUIT_NAMES[move.named]), say(words.WHICH_SUIT)
        return button("move", name, move, sign=SUIT_SIGNS[move.named], name=name, question=question)
    if move.card:
        amount = move.label.removeprefix(move.card.label) or move.label
        return button("move", amount, move, sign=amount, question=say(words.WHICH_AMOUNT))
    return button("move", say(words.ACTIONS[move]), move, primary=True)


def _card_moves(legal: tuple[Move, ...], say: Say) -> dict[str, list[Json]]:
    moves: dict[str, list[Json]] = {}
    for move in legal:
        if move.card:
            moves.setdefault(move.card, []).append(_offer(move, say))
    return moves


def _prompt(sitting: Sitting, say: Say) -> tuple[str, list[Json]]:
    """What to do next, in words and as buttons."""
    deal, match = sitting.shown, sitting.match
    covered = sitting.is_covered and sitting.can_reveal
    actions = [button("reveal", say(words.SHOW_CARDS), primary=True)] if covered else []
    if sitting.deal.is_over:
        onward = (
            words.AGAIN if match is None else words.NEW_MATCH if match.is_over else words.NEXT_DEAL
        )
        action = "new" if match and match.is_over else "next"
        actions.append(button(action, say(onward), primary=deal.is_over))
        for seat in sitting.people if sitting.open_seats else ():
            label = words.REVIEW_SEAT(seat=Seat(seat)) if sitting.people[1:] else words.REVIEW_MINE
            actions.append(button("review", say(label), seat))
        if deal.is_over:
            return " ".join(map(say, (match and match.told) or [words.DEAL_OVER])), actions
    turn = Seat(deal.turn or 0)
    if not sitting.can_move:
        passing = covered and sitting.is_live and not sitting.projector
        return say((words.HAND_OVER if passing else words.TURN)(seat=turn)), actions
    actions = [_offer(move, say) for move in deal.legal_moves if not move.card]
    if actions and "question" in actions[0]:
        return actions[0]["question"], actions
    return say(words.YOUR_TURN if len(sitting.people) == 1 else words.TURN(seat=turn)), actions


def _replay(sitting: Sitting, say: Say) -> Json | None:
    if not (sitting.deal.is_over or sitting.projector):
        return None
    step, last = len(sitting.shown.history), len(sitting.deal.history)
    goes_on = step < last or sitting.bot_is_due
    return {
        "step": step,
        "last": last,
        "caption": say(words.MOVE(number=step, count=last)),
        "back": button("back", say(words.BACK), enabled=step > 0),
        "forward": button("forward", say(words.FORWARD), enabled=goes_on, primary=goes_on),
    }
