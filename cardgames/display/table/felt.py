"""What lies on the felt, as plain data for the browser. Hidden cards are left out here."""

from cardgames.cards import SUIT_SIGNS, Card, Move
from cardgames.display.table.state import TableState
from cardgames.display.widget import Json
from cardgames.engine import Deal, InForce, Meter
from cardgames.engine.words import RANK_NAMES
from cardgames.language import JOKER_NAME, SUIT_NAMES, Seat, Text, number, verbatim

TURN = Text("To play: {seat}")
YOUR_TURN = Text("Your turn")
DEAL_OVER = Text("The deal is over.")
NEW_MATCH = Text("New match")
CARDS = Text("{n} card", "{n} cards")
POINTS = Text("{n} point", "{n} points")
ACTIONS = {
    "draw": Text("Draw a card"),
    "take": Text("Take the trick"),
    "pass": Text("Pass"),
    "bridge": Text("Call bridge"),
}
WHO_PLAYS = Text("How many people are playing at this screen?")
HAND_OVER = Text("Pass the screen on. To play: {seat}")
TRACK = Text("Total {total} of {limit}. Obstacles: {marks}.")


def button(action: str, label: Text | str, value: object = None, **more: object) -> Json:
    """A button that sends `action` and `value`.

    It may be `primary`, or not `enabled`. If it `repeats`, every quick press counts.
    """
    return {"action": action, "value": value, "label": label, **more}


def card_name(card: Card) -> Text:
    """A card as a screen reader should speak it."""
    if card.suit is None:
        return JOKER_NAME
    return Text("{rank} of {suit}")(rank=RANK_NAMES[card.rank], suit=SUIT_NAMES[card.suit])


def felt(state: TableState, has_failed: bool, is_paused: bool) -> Json:
    """The seats, the middle of the table, and what may be done now."""
    deal, scene = state.shown, state.shown.scene
    stock = {"count": deal.stock_size, "caption": Text("Stock: {count}")(count=deal.stock_size)}
    last = deal.history[-1] if deal.history else None
    prompt, actions = _prompt(state)
    if has_failed:
        prompt = Text("Not this time.")
        actions = [button("next", Text("Try again"), primary=True)]
    elif is_paused:
        prompt, actions = "", [button("bot", Text("Keep playing"))]
    nothing_to_follow = deal.is_over and isinstance(scene.focus, InForce)
    return {
        "step": len(deal.history),
        "last": last and {"seat": last.seat, "card": last.move.card},
        "seats": _seats(state),
        "stock": stock if scene.has_stock else None,
        "pile": _pile(deal),
        "focus": None if nothing_to_follow else _focus(scene.focus),
        "notes": scene.notes,
        "prompt": prompt,
        "actions": actions,
        "moves": _card_moves(deal.legal_moves) if state.can_move and not has_failed else None,
        "replay": _replay(state),
    }


def review_buttons(state: TableState) -> list[Json]:
    """For each person, the button that has the coach go over their moves in a finished deal."""
    seats = state.people if state.deal.is_over and state.open_seats else ()
    label = Text("Review: {seat}") if seats[1:] else Text("Review my moves")
    return [button("review", label(seat=Seat(seat)), seat) for seat in seats]


def _seats(state: TableState) -> list[Json]:
    deal, near, players = state.shown, state.near, state.game.players
    sizes, scores, hands, open_seats = deal.hand_sizes, deal.scores, deal.hands, state.open_seats
    latest = dict(deal.history[1 - players :])
    winners = state.match.winners if state.match and state.match.is_over else deal.winners
    seats = []
    for place in range(players):
        seat = ((near or 0) + place) % players
        facts = [CARDS(n=sizes[seat]), *([POINTS(n=scores[seat])] * any(scores))]
        tag = Text("bot") if seat not in state.people else None if state.people[1:] else Text("you")
        seats.append(
            {
                "number": seat,
                "name": state.names[seat],
                "tag": None if state.awaits_people else tag,
                "facts": " · ".join(
                    state.say(fact).replace(" ", "\N{NO-BREAK SPACE}") for fact in facts
                ),
                "count": sizes[seat],
                "cards": list(hands[seat]) if seat in open_seats else None,
                "last": verbatim(latest[seat]) if seat in latest else None,
                "near": seat == near,
                "turn": seat == deal.turn,
                "won": deal.is_over and seat in winners,
            }
        )
    return seats


def _pile(deal: Deal) -> Json:
    """The cards on the table. A trick stays in sight, marked as taken, until the next move."""
    step = deal.last_step
    if step and not deal.table and (taken := list(step.trick)):
        return {"cards": taken, "taken": True, "caption": Text("Trick just taken")}
    caption = Text("On the table: {count}")(count=len(deal.table))
    return {"cards": list(deal.table), "caption": caption}


def _focus(focus: Meter | InForce | None) -> Json | None:
    match focus:
        case Meter(total, limit, marks):
            return {
                "total": total,
                "limit": limit,
                "marks": list(marks),
                "text": number(total),
                "caption": Text("Total {total} of {limit}")(total=total, limit=limit),
                "spoken": TRACK(total=total, limit=limit, marks=marks),
            }
        case InForce(suit, rank):
            caption = Text("To follow: {suit} or {rank}") if rank else Text("To follow: {suit}")
            said = caption(suit=SUIT_NAMES[suit], rank=rank and RANK_NAMES[rank])
            return {"sign": SUIT_SIGNS[suit], "caption": said}
    return None


def _offer(move: Move) -> Json:
    """The button for a move without a card, or for one way to play a card."""
    if move.named:
        name, question = SUIT_NAMES[move.named], Text("Which suit?")
        return button("move", name, move, sign=SUIT_SIGNS[move.named], name=name, question=question)
    if move.card:
        amount = move.label.removeprefix(move.card.label) or move.label
        return button("move", amount, move, sign=amount, question=Text("How much?"))
    return button("move", ACTIONS[move], move, primary=True, repeats=move == "draw")


def _card_moves(legal: tuple[Move, ...]) -> dict[str, list[Json]]:
    moves: dict[str, list[Json]] = {}
    for move in legal:
        if move.card:
            moves.setdefault(move.card, []).append(_offer(move))
    return moves


def _prompt(state: TableState) -> tuple[Text | str, list[Json]]:
    """What to do next, in words and as buttons."""
    deal, match = state.shown, state.match
    if state.awaits_people:
        counts = range(1, state.game.players + 1)
        return WHO_PLAYS, [button("people", str(count), count) for count in counts]
    covered = state.is_covered and state.can_reveal
    actions = [button("reveal", Text("Show cards"), primary=True)] if covered else []
    if state.deal.is_over:
        if match:
            action, label = ("new", NEW_MATCH) if match.is_over else ("next", Text("Next deal"))
            actions += [button(action, label, primary=deal.is_over), *review_buttons(state)]
        if deal.is_over:
            return " ".join(map(state.say, (match and match.told) or [DEAL_OVER])), actions
    turn = Seat(deal.turn or 0)
    if not state.can_move:
        passing = covered and state.is_live and not state.preferences.projector
        return (HAND_OVER if passing else TURN)(seat=turn), actions
    actions = [_offer(move) for move in deal.legal_moves if not move.card]
    if actions and "question" in actions[0]:
        return actions[0]["question"], actions
    return YOUR_TURN if len(state.people) == 1 else TURN(seat=turn), actions


def _replay(state: TableState) -> Json | None:
    if not (state.deal.is_over or state.preferences.projector):
        return None
    step, last = len(state.shown.history), len(state.deal.history)
    before, after = Text("Before move {number} of {count}"), Text("After move {number}")
    caption = before(number=step + 1, count=last) if step < last else after(number=step)
    forward, goes_on = Text("Forward"), step < last or state.bot_is_due
    return {
        "step": step,
        "last": last,
        "caption": caption if last else "",
        "back": button("back", Text("Back"), enabled=step > 0, repeats=True),
        "forward": button("forward", forward, enabled=goes_on, primary=goes_on, repeats=True),
    }
