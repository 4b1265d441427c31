"""Naming the suit for an 8."""

from collections.abc import Sequence
from functools import partial

from eights_client.model.visit import Visit
from eights_client.model.words import SUIT_ORDER
from eights_client.terminal.draw.bars import draw_dialog
from eights_client.terminal.draw.canvas import Canvas
from eights_client.terminal.draw.cards import draw_box
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.widgets import stepped
from eights_client.terminal.stage import Screen, Stage
from eights_protocol.cards import SUIT_NAMES, Card, Suit, play_of


class SuitPicker(Screen):
    overlay = True

    def __init__(self, stage: Stage, visit: Visit, eight: Card) -> None:
        super().__init__(stage)
        self._visit, self._eight = visit, eight
        self._suit = visit.game.suggested_suit(eight)

    def draw(self, canvas: Canvas) -> None:
        look, width = self.look, 12 if canvas.width >= 56 else 8
        title = f"Name a suit for {look.label(self._eight)}"
        above_hand = canvas.rows(0, max(canvas.height - 5, 8))
        inside = draw_dialog(above_hand, look, title, max(4 * width + 3, 36), 6)
        for at, (suit, count) in enumerate(self._visit.game.suit_counts().items()):
            chosen, x = suit == self._suit, at * (width + 1)
            face = inside.part(x, 0 if chosen else 1, width, 5)
            face = face.filled("face-picked" if chosen else "face")
            if not look.colour:
                draw_box(face, look.glyphs.bold_box if chosen else look.glyphs.box)
            face.centre(1, look.symbol(suit), look.ink(suit))
            face.centre(2, SUIT_NAMES[suit], look.ink(suit))
            face.centre(3, f"{count} held")
            face.on_click(partial(self._name, suit))
            if chosen:
                inside.put(x + width // 2, 5, look.glyphs.up, "accent")

    def keys(self) -> Sequence[Key]:
        label = f"name {SUIT_NAMES[self._suit]}"
        return [
            Key("enter", partial(self._name, self._suit), label, stop="suit"),
            Key("right down tab", partial(self._step, 1), "select", self.look.glyphs.across_keys),
            Key("left up s-tab", partial(self._step, -1)),
            *(Key(suit.lower(), partial(self._name, suit)) for suit in SUIT_ORDER),
            Key("", lambda: None, "name it at once", " ".join(SUIT_ORDER.lower())),
            Key("escape backspace", self.close, "cancel"),
        ]

    def _step(self, by: int) -> None:
        self._suit = stepped(SUIT_ORDER, self._suit, by)

    def _name(self, suit: Suit) -> None:
        self.close()
        self._visit.move(play_of(self._eight, suit))
