"""The one widget of a table: it passes clicks to its Host, and the Host's frames to the browser."""

import json
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from cardgames.cards import pack
from cardgames.display import faces, pictures
from cardgames.display.still import Still
from cardgames.display.table import frames
from cardgames.display.table.host import Host
from cardgames.engine.deal import Deal
from cardgames.engine.match import Match


def _joined(*names: str) -> str:
    folder = Path(__file__).parent / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _faces() -> str:
    described = {
        "box": f"0 0 {faces.WIDTH} {faces.HEIGHT}",
        "outlines": {
            name: [round(side, 3) for point in points for side in point]
            for name, points in faces.OUTLINES.items()
        },
        "cards": {card: faces.face(card) for card in pack(jokers=1)},
    }
    return f"const FACES = {json.dumps(described, separators=(',', ':'))};\n"


class Table(Still, AnyWidget):
    """A card table in a notebook. `.deal` and `.match` are what is being played at it."""

    # A widget's module is loaded from text, where it can import no neighbour.
    _esm = _faces() + _joined("dom.js", "cards.js", "felt.js", "panels.js", "motion.js", "table.js")
    _css = _joined("panels.css", "cards.css", "felt.css")
    page = Dict().tag(sync=True)
    frame = Dict().tag(sync=True)

    def __init__(self, host: Host) -> None:
        self.host = host
        super().__init__(page=frames.page(host), frame=frames.frame(host))
        self.on_msg(self._answer)

    @property
    def deal(self) -> Deal:
        """The deal on the table."""
        return self.host.sitting.deal

    @property
    def match(self) -> Match | None:
        """The match, or None at a prepared position."""
        return self.host.sitting.match

    def _answer(self, _: object, request: dict[str, Any], __: object) -> None:
        wishes, match = self.host.wishes, self.match
        self.host.act(request["action"], request["value"], request["token"])
        with self.hold_sync():
            if self.host.wishes is not wishes or self.match is not match:
                self.page = frames.page(self.host)
            self.frame = frames.frame(self.host)

    def still_text(self) -> str:
        deal, near = self.host.sitting.shown, self.host.sitting.near
        if near is None or near not in self.host.sitting.open_seats:
            return f"Card table: {deal!r}"
        return f"Card table of {deal.game!r}: {deal.view(near)!r}"

    def still_picture(self) -> bytes:
        sitting = self.host.sitting
        deal, near = sitting.shown, sitting.near
        own = deal.view(near) if near is not None and near in sitting.open_seats else None
        names = self.host.wishes.seat_names(deal.game.players)
        return pictures.table_picture(deal, own, names, "This is a picture. Run the cell to play.")
