"""The numbers in "Without replacement"."""

from cardgames import Card, ElevenAndAHalf, odds
from cardgames.analysis.estimate import mean
from cardgames.analysis.written import figure, percent

GIVEN = ["45 minutes", "three hands", "three kings", "3 hands or fewer", "100 hands, and to 1,000"]


def claims(nb):
    game, king = ElevenAndAHalf(), Card("KS")
    size, kings, hand = len(nb.cards), sum(map(nb.is_king, nb.cards)), game.hand_size
    left, others = size - len(nb.turned), size - kings
    yield f"above {max(total for total in range(20) if not game.refusal(king, total))}"
    yield f"A king adds {game.value(king)}"
    assert not any(map(nb.is_king, nb.turned))
    yield f"{len(nb.turned)} cards"
    yield f"All {kings} kings are among the {left} cards"
    yield f"{kings}/{left}, or {percent(kings / left)}"
    yield f"{kings}/{size}, or {percent(kings / size)}"
    yield f"After {next(gone for gone, chance in nb.rising.items() if chance == 1)} cards"
    yield f"shuffle {len(nb.shuffles):,} times"
    first, following = mean(nb.first), mean(nb.following)
    assert first.low < kings / size < first.high < following.low < kings / left < following.high
    yield f"{kings - 3}/{left}, or {percent((kings - 3) / left)}"

    one, two, *_, last = (f"{others - n}/{size - n}" for n in range(hand))
    yield f"A hand has {hand} cards"
    yield f"chance {one}, the second with chance {two}, and so on down to {last}"
    yield f"no king {percent(nb.no_king)}"
    yield f"Using {one} for every card gives {percent((others / size) ** hand)}"
    yield f"in a row happen {percent(nb.no_king**3)}"
    yield f"at least one king {percent(1 - nb.no_king)}"
    yield f"We deal {len(nb.has_king):,} hands"
    assert all(e.low < 1 - nb.no_king < e.high for e in map(mean, nb.runs.values()))
    yield f"all {size} cards back"
    yield f"starts with {nb.shown('long-run').settings['hands']} hands"

    assert max(nb.counted, key=nb.counted.get) == 1
    yield f"The average wait is {float(nb.counted.mean):g} cards"
    yield f"The {kings} kings cut the other {others} cards into {kings + 1} gaps"
    yield f"{others}/{kings + 1} = {float(nb.counted.mean - 1):g} cards"

    view = nb.stuck.view(0)

    def fits(card):
        return not view.game.refusal(card, view.top, None)

    def wait_with(held):
        also_held = [card for card in view.unseen if not fits(card)][: held - len(view.hand)]
        return odds.wait([card for card in view.unseen if card not in also_held], fits)

    unseen, fit = len(view.unseen), sum(map(fits, view.unseen))
    draws = next(n for n in range(9) if nb.stuck.after(["draw"] * n).legal_moves != ("draw",))
    *earlier, last = (f"{fit}/{unseen - n}" for n in range(draws))
    yield f"which has {len(view.game.pack)} cards"
    yield f"none of your {len(view.hand)} cards fits"
    yield f"the other {unseen} cards, and {fit} of them fit"
    yield from (f"{', '.join(earlier)} and {last}", f"{draws} draws")
    yield f"{fit} cards that fit cut the {unseen - fit} that miss into {fit + 1} gaps"
    yield f"{unseen - fit}/{fit + 1} + 1, or {figure(wait_with(5).mean)} draws"
    yield f"happen {percent(wait_with(5)[draws])}"
    yield "stuck with 15 cards"
    yield f"With 15 cards you wait less, {figure(wait_with(15).mean)} draws"
