"""All that the browser is told: a `page` that seldom changes, and a `frame` for each request."""

from typing import Any

from cardgames.analysis.result_lines import result_line
from cardgames.display.host import finished_key, result_entry
from cardgames.display.table import coaching, settings
from cardgames.display.table.controller import Controller, failure
from cardgames.display.table.felt import NEW_MATCH, POINTS, button, card_name, felt, review_buttons
from cardgames.display.table.preferences import PAUSES_MS
from cardgames.display.table.state import HUMAN, UNKNOWN, TableState
from cardgames.display.widget import Json
from cardgames.engine import Deal, Match
from cardgames.engine.narrator import ScoreLine
from cardgames.language import LANGUAGES, Seat, Text, number

MOST_COMMENTS = 100
# The browser looks these up by their keys.
LABELS = {
    "cancel": Text("Cancel"),
    "commentary": Text("Commentary"),
    "copied": Text("Copied"),
    "copy": Text("Copy"),
    "done": Text("Task done"),
    "fullScreen": Text("Full screen"),
    "hand": Text("Hand"),
    "hint": Text("Hint"),
    "more": Text("More"),
    "notCopied": Text(
        "This browser does not let the page copy. Select the text and copy it yourself."
    ),
    "odds": Text("Odds"),
    "pasteLine": Text("Paste a saved line to go on with that match"),
    "pending": Text("The marked changes wait for a new match."),
    "players": Text("Players"),
    "replay": Text("Replay"),
    "resultLine": Text("Your result, for the teacher"),
    "resume": Text("Resume"),
    "resumeLast": Text("Resume the last match played in this browser"),
    "review": Text("Review"),
    "rules": Text("Rules"),
    "save": Text("Save"),
    "savedLine": Text("Keep this line to go on later"),
    "scoring": Text("How the deal was scored"),
    "settings": Text("Settings"),
    "sheet": Text("Score sheet"),
    "silence": Text("Python is busy or has stopped. Wait, or reload the page."),
    "start": Text("Start a new match"),
}
AGAIN = Text("Start again")
UNFIT = Text("{card}, cannot be played")
OWN_CODE = Text("Class code: {code}, student {number}")


def page(controller: Controller) -> Json:
    """The words, rules and settings."""
    state, task = controller.state, controller.task
    game, match, language = state.game, state.match, state.preferences.language
    names = {card: card_name(card) for card in game.pack}
    code = Text("Class code: {code}") if state.student is None else OWN_CODE
    setup = settings.match_fields(state, match) if match else []
    shown = {
        "title": game.title,
        "code": code(code=state.code, number=state.student) if state.code else "",
        "footnote": "" if language == "en" else Text("machine translation"),
        "language": language,
        "languages": [*LANGUAGES],
        "isPuzzle": match is None,
        "isReplay": state.is_replay,
        "projector": state.preferences.projector,
        "task": task and {"name": task.name, "key": finished_key(task.name)},
        "words": LABELS,
        "cardNames": names,
        "unfitNames": {card: UNFIT(card=name) for card, name in names.items()},
        "drawers": ["rules", "settings", "save"] if match else ["rules"],
        "rules": game.rule_sheet(),
        "games": settings.game_field(game).drawn() if controller.start is None else None,
        "settings": [field.drawn() for field in settings.preference_fields(state)],
        "setup": [field.drawn() for field in setup],
        "lengthNote": game.narrator.match_note() or "",
    }
    return dict(_translated(shown, state))


def frame(controller: Controller) -> Json:
    """The table as it stands."""
    state, outcome = controller.state, controller.outcome
    deal, match, mistakes = state.shown, state.match, controller.mistakes
    is_projector = state.preferences.projector
    nth = len(match.finished) + (not state.deal.is_over) if match else 0
    # A forced draw needs no time to take in.
    is_forced = not any(move.card for move in deal.legal_moves)
    pause = PAUSES_MS[state.preferences.pace] * (0.6 if is_forced else 1)
    is_between_matches = match and (match.is_over or not (state.has_begun or state.awaits_people))
    is_paused = bool(controller.task and controller.task.holds_bots(state))
    bot_has_failed = controller.request == "bot" and controller.message
    bot_may_move = state.bot_is_due and not (is_projector or is_paused or bot_has_failed)
    comments = [state.commentary(*move) for move in [*enumerate(deal.steps)][-MOST_COMMENTS:]]
    result = _result(state)
    shown = {
        **felt(state, has_failed=outcome == "failed", is_paused=is_paused),
        **reply(controller),
        "outcome": outcome,
        "wait": pause if bot_may_move else None,
        "heading": Text("Deal {number}")(number=nth) if match else "",
        "deal": nth,
        "tools": _tools(controller),
        "again": None if match else button("next", AGAIN),
        "offersLengths": bool(is_between_matches and not (controller.task or is_projector)),
        "commentary": [*filter(None, reversed(comments))],
        "told": comments[-1],
        "odds": _odds(controller),
        "hint": controller.advice and coaching.hint(controller.advice, state.say),
        "review": None if mistakes is None else coaching.review(mistakes, state.say),
        "scoring": _scoring(deal) if deal.is_over and state.open_seats else None,
        "sheet": match and _sheet(match, state.names),
        "saved": _saved(state),
        "result": result and {"line": result, **result_entry(result)},
    }
    return dict(_translated(shown, state))


def reply(controller: Controller) -> Json:
    """The part of a frame that answers the last request. The count makes each frame a new one."""
    return {
        "token": controller.token,
        "request": controller.request,
        "count": controller.requests,
        "message": controller.state.say(controller.message) if controller.message else "",
        "applied": controller.applied,
    }


def _translated(data: Any, state: TableState) -> Any:
    """A copy of `data` in which every Text, however deep, is in the table's language."""
    if isinstance(data, dict):
        return {key: _translated(part, state) for key, part in data.items()}
    if isinstance(data, (list, tuple)):
        return [_translated(part, state) for part in data]
    return state.say(data) if isinstance(data, Text) else data


def _odds(controller: Controller) -> Json | None:
    """Why there are no odds, or else the `key` under which they follow, once the move is drawn."""
    state = controller.state
    if state.shown.is_over or not state.preferences.odds:
        return None
    note = coaching.odds_note(state)
    if note:
        return {"rows": [], "note": note}
    return {"key": f"{controller.token} {state.preferences.saved()}"}


def _tools(controller: Controller) -> list[Json]:
    state = controller.state
    tools = [
        button("undo", Text("Undo"), enabled=controller.can_undo),
        button("hint", LABELS["hint"], enabled=state.shows_turn),
        button("odds", Text("Hide odds") if state.preferences.odds else Text("Show odds")),
    ]
    if state.preferences.projector or state.people[1:]:
        tools.append(button("cover", Text("Hide cards"), enabled=state.revealed))
    if state.match is None:
        return tools + review_buttons(state)
    # A new deal is a fresh shuffle, so it is no way back to the deals of a seed.
    if controller.is_restored and controller.is_seeded:
        tools.append(button("restart", AGAIN))
    return [*tools, button("new", NEW_MATCH if state.match.finished else Text("New deal"))]


def _scoring(deal: Deal) -> list[Json]:
    def described(line: ScoreLine) -> Json:
        text = Text("{label}: {points}")(label=line.label, points=line.points)
        return {"text": text, "cards": [card.label for card in line.cards]}

    title = Text("{seat}: {points}")
    return [
        {"title": title(seat=Seat(seat), points=POINTS(n=score)), "lines": [*map(described, lines)]}
        for seat, (score, lines) in enumerate(zip(deal.scores, deal.scoring, strict=True))
    ]


def _sheet(match: Match, names: list[str]) -> Json:
    """The score sheet. Every change of the totals has a row, so that each column adds up."""
    start = match.starting_totals
    rows: list[list[Text | str]] = [[Text("Before"), *map(number, start)]] if any(start) else []
    for nth, row in enumerate(match.score_sheet, 1):
        rows.append([str(nth), *map(number, row.scores)])
        if row.totals != row.sums:
            rows.append([Text("Total reset"), *map(_reset, row.sums, row.totals)])
    rows.append([Text("Total"), *map(number, match.totals)])
    return {"head": [Text("Deal"), *names], "rows": rows}


def _reset(before: int, after: int) -> Text | str:
    change = "+" * (after > before) + number(after - before)
    return Text("{change} (to {total})")(change=change, total=after) if after != before else ""


def _saved(state: TableState) -> Json:
    """The saved line comes with every frame, so that it can be copied after the kernel has gone."""
    try:
        return {"line": state.save(), "played": state.has_begun} if state.match else {}
    except ValueError as error:
        return {"why": failure(error)}


def _result(state: TableState) -> str | None:
    """The result line of a person who plays alone. It is in English, so that all lines pool."""
    match = state.match
    if not (match and match.finished and len(state.people) == 1) or state.awaits_people:
        return None
    [seat] = state.people
    if state.played_by[seat] - {HUMAN, UNKNOWN}:  # a bot has played for them
        return None
    won = sum(seat in deal.winners for deal in match.finished)
    met = set().union(*state.played_by[:seat], *state.played_by[seat + 1 :])
    levels = " and ".join(sorted(met or {state.preferences.level}))
    student = state.preferences.name(seat) or state.student
    question, deals = f"deals won against {levels} opponents", len(match.finished)
    return result_line(question, won, deals, rules=match.game, student=student, seed=match.seed)
