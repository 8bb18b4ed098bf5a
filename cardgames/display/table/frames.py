"""All that the browser is told: a `page` that seldom changes, and a `frame` for each request."""

from cardgames.analysis.result_lines import result_line
from cardgames.display.table import coaching, forms, words
from cardgames.display.table.felt import Say, button, card_name, felt
from cardgames.display.table.forms import Json
from cardgames.display.table.host import Host
from cardgames.display.table.preferences import PAUSES_MS
from cardgames.display.table.sitting import Sitting
from cardgames.engine.deal import Deal
from cardgames.engine.match import Match
from cardgames.language import LANGUAGES, Seat, Text, number

MOST_COMMENTS = 100


def page(host: Host) -> Json:
    """The words, rules and settings."""
    wishes, game, match = host.wishes, host.sitting.game, host.sitting.match
    say = wishes.voice(game.players)
    names = {card: card_name(card) for card in game.pack}
    translated = words.MACHINE_TRANSLATED(language=LANGUAGES[wishes.language])
    return {
        "title": say(game.title),
        "footnote": "" if wishes.language == "en" else say(translated),
        "language": wishes.language,
        "compact": match is None,
        "projector": wishes.projector,
        "words": {key: say(text) for key, text in words.LABELS.items()},
        "cardNames": {card: say(name) for card, name in names.items()},
        "unfitNames": {card: say(words.UNFIT(card=name)) for card, name in names.items()},
        "drawers": ["rules", "settings", "save"] if match else ["rules"],
        "rules": [*map(say, game.rule_sheet())],
        "games": forms.game_field(game).drawn(say) if host.offers_games else None,
        "settings": [field.drawn(say) for field in forms.preference_fields(wishes, game)],
        "setup": [field.drawn(say) for field in (forms.match_fields(match) if match else ())],
    }


def frame(host: Host) -> Json:
    """The table as it stands."""
    sitting, wishes, match = host.sitting, host.wishes, host.sitting.match
    names, say = wishes.seat_names(sitting.game.players), wishes.voice(sitting.game.players)
    deal = sitting.shown
    nth = len(match.finished) + (not sitting.deal.is_over) if match else 0
    # A forced draw needs no time to take in.
    pause = PAUSES_MS[wishes.pace] * (1 if any(move.card for move in deal.legal_moves) else 0.6)
    recent = deal.steps[: -MOST_COMMENTS - 1 : -1]
    return {
        **felt(sitting, names, say),
        **reply(host, host.message),
        "wait": pause if host.bot_may_move else None,
        "heading": say(words.DEAL(number=nth)) if match else "",
        "deal": nth,
        "tools": _tools(host, say),
        "commentary": [" ".join(map(say, step.told)) for step in recent],
        "odds": coaching.odds(sitting, say) if wishes.odds and not deal.is_over else None,
        "hint": host.advice and coaching.hint(host.advice, say),
        "review": None if host.mistakes is None else coaching.review(host.mistakes, say),
        "scoring": _scoring(deal, say) if deal.is_over and sitting.open_seats else None,
        "sheet": match and _sheet(match, names, say),
        "saved": _saved(sitting, say),
        "result": _result(host),
    }


def reply(host: Host, message: Text | None) -> Json:
    """The part of a frame that answers the last request. The count makes each frame a new one."""
    said = host.wishes.voice(host.sitting.game.players)(message) if message else ""
    return {"token": host.token, "request": host.request, "count": host.requests, "message": said}


def _tools(host: Host, say: Say) -> list[Json]:
    sitting, match = host.sitting, host.sitting.match
    tools = [
        button("undo", say(words.UNDO), enabled=host.can_undo),
        button("hint", say(words.LABELS["hint"]), enabled=sitting.shows_turn),
        button("odds", say(words.HIDE_ODDS if host.wishes.odds else words.SHOW_ODDS)),
    ]
    if sitting.projector:
        tools.append(button("cover", say(words.HIDE_CARDS), enabled=sitting.revealed))
    if match:
        tools.append(button("new", say(words.NEW_MATCH if match.finished else words.NEW_DEAL)))
    elif not sitting.deal.is_over:
        tools.append(button("next", say(words.AGAIN)))
    return tools


def _scoring(deal: Deal, say: Say) -> list[Json]:
    return [
        {
            "title": say(words.SEAT_SCORE(seat=Seat(seat), points=words.POINTS(n=score))),
            "lines": [
                {
                    "text": say(words.SCORE_LINE(label=line.label, points=line.points)),
                    "cards": [card.label for card in line.cards],
                }
                for line in lines
            ],
        }
        for seat, (score, lines) in enumerate(zip(deal.scores, deal.scoring, strict=True))
    ]


def _sheet(match: Match, names: list[str], say: Say) -> Json:
    rows = [[str(k), *map(number, deal.scores)] for k, deal in enumerate(match.finished, 1)]
    total = [say(words.TOTAL_ROW), *map(number, match.totals)]
    return {"head": [say(words.DEAL_COLUMN), *names], "rows": [*rows, total]}


def _saved(sitting: Sitting, say: Say) -> Json:
    """The saved line comes with every frame, so that it can be copied after the kernel has gone."""
    try:
        return {"line": sitting.match.save(), "played": sitting.has_begun} if sitting.match else {}
    except ValueError as error:
        return {"why": say(words.NO_SAVE(error=str(error)))}


def _result(host: Host) -> str | None:
    """How many deals a lone person has won. In English, so that a whole class's lines pool."""
    sitting, match = host.sitting, host.sitting.match
    if not (match and match.finished and len(sitting.people) == 1):
        return None
    [seat] = sitting.people
    won = sum(seat in deal.winners for deal in match.finished)
    levels = " and ".join(sorted(sitting.opponents_met or {host.wishes.level}))
    question = f"deals won against {levels} opponents"
    student = host.wishes.name(seat) or sitting.student
    deals = len(match.finished)
    return result_line(question, won, deals, rules=match.game, student=student, seed=match.seed)
