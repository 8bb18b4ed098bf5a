"""The odds, the hint and the review, as plain data for the browser."""

from collections.abc import Callable, Iterable

from cardgames.analysis import Advice, Estimate, Review
from cardgames.analysis.outlook import Exact, Outlook, is_simple, outlook
from cardgames.display.table.felt import button
from cardgames.display.table.state import TableState
from cardgames.display.widget import Json
from cardgames.language import Text, joined, number, verbatim

Say = Callable[[Text], str]

MOST_MISTAKES = 3

SAMPLES = Text(
    "Ranges are 95% intervals, from {n} imagined deal.",
    "Ranges are 95% intervals, from {n} imagined deals.",
)
EXACT = Text("exact")
MOVE_COLUMN = Text("Move")
SLIP = Text("Move {number}: {played} cost about {cost} ({interval}). Better: {better}.")
SLIPS_NOTE = Text("Costs are in points, judged by what the player could see at the time.")
NO_SLIPS = Text("The coach finds no move that was clearly worse than another.")
ODDS_LATER = Text("The odds appear when it is your turn and your cards are shown.")
NO_ODDS = Text("There is no card to play, so there are no odds to compare.")
EXPECTED_HIGH = Text("Expected score: higher is better")
EXPECTED_LOW = Text("Expected score: lower is better")


def odds_note(state: TableState) -> Text | None:
    """Why there are no odds to show just now, if there are none."""
    if not state.shows_turn:
        return ODDS_LATER
    return None if any(move.card for move in state.shown.legal_moves) else NO_ODDS


def table_odds(state: TableState) -> Json:
    """The odds of the seat on turn, against those who really play."""
    seat = state.shown.turn or 0
    return odds(outlook(state.shown.view(seat), opponents=state.opponents(seat)), state.say)


def odds(found: Outlook, say: Say) -> Json:
    """For each card that can be played, the game's questions about it, and any working."""
    questions = found.questions
    rows = [
        {
            "move": say(verbatim(move)),
            "cells": [_figure(answers.get(question), say) for question in questions],
            "working": [
                {"question": say(question), "text": "\n".join(map(say, answer.working))}
                for question, answer in answers.items()
                if isinstance(answer, Exact) and answer.working
            ],
        }
        for move, answers in found.moves.items()
    ]
    chances = [a for row in found.moves.values() for a in row.values() if isinstance(a, Estimate)]
    return {
        "head": [*map(say, (MOVE_COLUMN, *questions))],
        "rows": rows,
        "working": say(Text("See how it is counted:")),
        "note": _note(chances, found.assumption, say) if chances else "",
    }


def hint(advice: Advice, say: Say) -> Json:
    """The reason, and each move's expected score."""
    scores = advice.moves.values()
    rows = [{"move": say(verbatim(move))} | _figure(one, say) for move, one in advice.moves.items()]
    expected = EXPECTED_HIGH if advice.game.highest_wins else EXPECTED_LOW
    return {
        "card": advice.best.card,
        "reason": " ".join(map(say, [advice.verdict] * bool(rows[1:]) + [advice.reason])),
        "head": [say(MOVE_COLUMN), say(expected)],
        "rows": rows,
        "note": _note(scores, advice.assumption, say),
    }


def review(mistakes: Review, say: Say) -> Json:
    """The moves that cost most, each with a button that goes to it."""
    slips = []
    for step, played, better, cost, reason in mistakes[:MOST_MISTAKES]:
        figure = _figure(cost, say)
        size = {"cost": figure["text"], "interval": figure.get("interval", EXACT)}
        slip = SLIP(number=step + 1, played=played, better=better, **size)
        look = button("look", say(Text("Look")), step)
        slips.append({"text": f"{say(slip)} {say(reason)}", "button": look})
    note = _note([slip.cost for slip in mistakes], mistakes.assumption, say)
    return {"slips": slips, "note": f"{say(SLIPS_NOTE if mistakes else NO_SLIPS)} {note}"}


def _note(figures: Iterable[Estimate], assumption: Text, say: Say) -> str:
    """The size of the smallest sample behind the `figures`, if any, and then the `assumption`."""
    sizes = [figure.n for figure in figures if not figure.is_exact]
    return say(joined(SAMPLES(n=min(sizes)), assumption) if sizes else assumption)


def _figure(answer: Estimate | int | None, say: Say) -> Json:
    if not isinstance(answer, Estimate):
        return {"text": "–" if answer is None else number(answer)}

    def formatted(x: float) -> str:
        whole, point, decimals = answer.formatted(x).partition(".")
        return say(Text("{whole}.{decimals}")(whole=whole, decimals=decimals)) if point else whole

    value, low, high = map(formatted, (answer.value, answer.low, answer.high))
    if isinstance(answer, Exact):
        note = str(answer.fraction) if is_simple(answer.fraction) else say(answer.because or EXACT)
        return {"text": value, "note": note, "share": None if answer.because else answer.value}
    if answer.is_exact:
        return {"text": value, "note": say(EXACT)}
    low, high = low.rstrip("%"), high.rstrip("%")
    # A dash is shorter than a word, but is lost beside a minus sign, and makes an arrow with ">".
    takes_dash = answer.low >= 0 and high[0].isdigit()
    interval = f"{low}–{high}" if takes_dash else say(Text("{low} to {high}")(low=low, high=high))
    return {"text": value, "interval": interval, "share": answer.value if answer.share else None}
