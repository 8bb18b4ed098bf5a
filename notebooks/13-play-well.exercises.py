"""Exercises on using the maxims, and on reading what a maxim is worth."""

from cardgames import ElevenAndAHalf, HundredAndOne, ObstacleRace, bots, simulate
from cardgames.analysis.formatting import figure
from cardgames.analysis.playouts import leads
from cardgames.classroom.exercises import Choice, Prediction, WhichMove, vary
from cardgames.engine.deal import Deal

eleven, race, hundred = ElevenAndAHalf(), ObstacleRace(), HundredAndOne()


def by_the_maxims(deal: Deal) -> str:
    """The move of a bot that knows all the game's maxims."""
    return bots.with_maxims(*deal.game.tactics.maxims)(deal.view(0))


@vary(total=[4, 5, 6, 7], small=["A", "2", "3"])
def in_eleven(total: int = 5, small: str = "2") -> WhichMove:
    high = f"{11 - total}D"
    deal = eleven.position(f"{small}S {high} KC 10H", table=f"{total}H", seed=1)
    return WhichMove(
        name="maxim-in-eleven",
        question=f"Eleven and a Half. The total is {total}, and you hold {deal.hands[0]}. Which "
        "card do the maxims choose?",
        answer=by_the_maxims(deal),
        deal=deal,
        mistakes={
            high: "That goes high, but an earlier maxim comes first. Which card could force you "
            "to make 12 later?",
            "KC": "You are in no danger, so keep the king.",
        },
        working="You have no queen, so the next maxim decides: spend aces, twos and threes early.",
    )


@vary(obstacle=[55, 66, 77, 88, 99], step=[7, 8], suit=["S", "C", "D"])
def in_the_race(obstacle: int = 55, step: int = 8, suit: str = "S") -> WhichMove:
    total, longer = obstacle - step - 1, f"{step + 2}H"
    deal = race.position(f"{step}{suit} {longer} JD KC", total=total, seed=1)
    return WhichMove(
        name="maxim-in-the-race",
        question=f"Obstacle Race. The total is {total}, the next obstacle is {obstacle}, and you "
        f"hold {deal.hands[0]}. Which card do the maxims choose?",
        answer=by_the_maxims(deal),
        deal=deal,
        mistakes={
            longer: "That jumps the obstacle, and costs a point.",
            "JD": "The jack will be useful later. Is there room for a long step now?",
        },
        working=f"No card lands on {obstacle}. The {step} is a long step that does not jump, and "
        "it stops 1 short of the obstacle.",
    )


@vary(suit=["C", "D", "H", "S"], again=["6", "8"])
def in_101(suit: str = "H", again: str = "8") -> WhichMove:
    deal = hundred.position(f"10{suit} {again}{suit} J{suit}", table=f"9{suit}", seed=1)
    return WhichMove(
        name="maxim-in-101",
        question=f"101. The top card is {deal.view(0).top.label}, and you hold {deal.hands[0]}. "
        "Which card do the maxims play first?",
        answer=by_the_maxims(deal),
        deal=deal,
        mistakes={
            f"10{suit}": "The ten costs the most, but another card lets you play the ten as well.",
            f"J{suit}": "The jack costs only 2 points, and it ends your turn.",
        },
        working=f"After the {again} you play again, so you can shed the ten in the same turn.",
    )


READINGS = ("The maxim helps.", "The maxim is useless.", "These deals cannot tell.")
HELPS, USELESS, CANNOT_TELL = READINGS


@vary(gain=[1, 2, 5, 6], reach=[3, 4])
def worth_it(gain: int = 2, reach: int = 3) -> Choice:
    low, high = gain - reach, gain + reach
    if low > 0:
        mistakes = {
            USELESS: "A useless maxim is worth 0. Is 0 inside the interval?",
            CANNOT_TELL: "We cannot tell when the interval includes zero. Does this one?",
        }
        working = "The whole interval is above zero, so luck is a poor explanation of the gain."
    else:
        mistakes = {
            HELPS: "The interval includes zero, so the gain could be luck.",
            USELESS: f"It could be worth 0, but it could also be worth {high}.",
        }
        working = "The interval includes zero and also large gains. You need more deals."
    return Choice(
        name="is-it-worth-it",
        question=f"A friend has a new maxim. In a test, the points that it gains in a deal are "
        f"{gain} on average, with a 95% interval from {figure(low)} to {high}. What may you say?",
        choices=READINGS,
        answer=HELPS if low > 0 else CANNOT_TELL,
        mistakes=mistakes,
        working=working,
    )


MAXIMS = {str(maxim.words): name for name, maxim in eleven.tactics.maxims.items()}


def best_maxim() -> tuple[str, str]:
    def lead(*maxims: str) -> float:
        seats = [bots.with_maxims(*maxims), bots.careful, bots.careful]
        return leads(eleven, simulate(eleven, seats, deals=3000, seed=1).scores, 0).mean()

    found = {words: lead(name) for words, name in MAXIMS.items()}
    best = max(found, key=found.get)
    return best, f"about {found[best] - lead():.0f} points a deal, in 3,000 deals"


PREDICTIONS = (
    Prediction(
        name="best-maxim",
        question="A beginner at Eleven and a Half knows only to avoid 12. Which one piece of "
        "advice helps the most?",
        choices=sorted(MAXIMS),
        work_out=best_maxim,
    ),
)

EXERCISES = (in_eleven, in_the_race, in_101, worth_it)
