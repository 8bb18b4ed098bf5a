"""From click to redrawn table in real JupyterLab, beside a hand of rebuilt ipywidgets Buttons.

Both sides make the same move with the same engine, and take turns in one kernel. The table has its
odds panel on; the peer shows nothing but the hand. After a card it is mostly a bot's turn, with no
odds to work out, so Undo is timed too: it always comes back to a turn with odds.
The table draws the move first, so the time until its odds stand there too is given beside it.

Each figure is the median of nine clicks, or of as many as the command line says.
"""

import sys
from statistics import median

from in_lab import opened
from sizes import sized, some

from cardgames.analysis.formatting import aligned

CLICKS = sized(9, 1)
TARGET = 0.5
PAUSE_MS = 400  # so that one click's messages and animation do not hold up the next

STARTS = {
    "Eleven and a Half": "under_way(ElevenAndAHalf())",
    "Obstacle Race": "under_way(ObstacleRace())",
    "101": "under_way(HundredAndOne())",
    "Ten players": "under_way(ElevenAndAHalf(players=10))",
    "25 cards": "ElevenAndAHalf().position(pack()[:50:2], '3C', 1, hand_sizes=[25, 7, 7])",
}

PEER = """
import ipywidgets
from cardgames import *

def under_way(game):
    "A match at seat 0's first chance, after a round of moves, to play a card with no choice in it."
    match = Match(game, seed=1)
    while match.deal.turn or len(match.deal.history) < game.players or not plain(match.deal):
        match.play(bots.careful(match.deal.view(match.deal.turn)))
    return match

def plain(deal):
    return [move for move in deal.legal_moves if move == move.card]

def peer(start):
    start = getattr(start, "deal", start)
    hand, undo = ipywidgets.HBox(), ipywidgets.Button(description="Undo")

    def show(deal):
        buttons, fits = [], plain(deal)
        for card in deal.hands[0]:
            buttons.append(ipywidgets.Button(description=card.label, disabled=card not in fits))
            buttons[-1].on_click(lambda _, card=card: show(deal.play(card)))
        hand.children = buttons

    show(start)
    undo.on_click(lambda _: show(start))
    return ipywidgets.VBox([hand, undo])
"""

# For each side: its cards, the first card to play, and Undo.
OURS = ".cg-held", ".cg-held[data-fit=yes][data-action=move]", "[data-action=undo]"
PEERS = ".widget-hbox button", ".widget-hbox button:enabled", ".widget-vbox > button"

# The times until the page is laid out with the hand at its new size, and then with the odds.
CLICK = """async (output, [cards, target, change]) => {
    const size = output.querySelectorAll(cards).length + change;
    const old = [...output.querySelectorAll(".widget-hbox button")];
    const until = (holds) => new Promise((resolve, reject) => {
        const watcher = new MutationObserver(() => {
            if (!holds()) return;
            watcher.disconnect();
            resolve(output.offsetHeight);
        });
        watcher.observe(output, { childList: true, subtree: true });
        setTimeout(() => reject(new Error("The table was not redrawn.")), 30000);
    });
    const redrawn = until(
        () => output.querySelectorAll(cards).length === size && !old.some(one => one.isConnected)
    );
    const start = performance.now();
    output.querySelector(target).click();
    await redrawn;
    const drawn = performance.now() - start;
    if (output.querySelector("[data-fit=yes]")) {
        await until(() => output.querySelector(".cg-odds tr"));
    }
    return [drawn, performance.now() - start];
}"""


def measure(notebook, first, clicks):
    """For a card and Undo, the median ms of the table in cell `first`, its odds and its peer."""
    times = {"a card": ([], []), "Undo": ([], [])}
    notebook.run(first)
    notebook.run(first + 1)
    notebook.output(first).locator(".cg-felt").wait_for()
    for more in notebook.output(first).locator("[data-action=more]").all():
        more.click()
    for _ in range(clicks):
        for side, (cards, card, undo) in enumerate((OURS, PEERS)):
            output = notebook.output(first + side)
            output.locator(card).first.scroll_into_view_if_needed()
            for name, target, change in (("a card", card, -1), ("Undo", undo, 1)):
                notebook.page.wait_for_timeout(PAUSE_MS)
                times[name][side].append(output.evaluate(CLICK, [cards, target, change]))
    assert notebook.output(first).locator(".cg-odds tbody tr").count(), "the odds must be showing"
    notebook.command("notebook:clear-all-cell-outputs")
    return {
        name: [*map(median, zip(*ours, strict=True)), median(drawn for drawn, _ in peer)]
        for name, (ours, peer) in times.items()
    }


def main(clicks=CLICKS):
    """Print two rows for every table."""
    cells = [PEER]
    for start in STARTS.values():
        cells += [f"play({start}, pace='slow')", f"peer({start})"]
    rows = [["Click", "Table, ms", "With odds, ms", "Buttons, ms", "Ratio", f"At most {TARGET}"]]
    with opened(cells) as notebook:
        for index, name in enumerate(some(STARTS)):
            for click, (ours, odds, peer) in measure(notebook, 1 + 2 * index, clicks).items():
                figures = f"{ours:.0f}", f"{odds:.0f}", f"{peer:.0f}", f"{ours / peer:.2f}"
                rows.append(
                    [f"{name}: {click}", *figures, "yes" if ours <= TARGET * peer else "NO"]
                )
    print(aligned(rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
