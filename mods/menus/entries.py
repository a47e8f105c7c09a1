"""The list of buttons on the title and in the pause menu, which any mod may add to by a patch."""

from graftwood import Button, GridContainer

from .screens import Menus, zoom_of

ENTRY_HEIGHT, HEADING_HEIGHT = 21, 50


class Entry(Button):
    """Give it `opens` or `goes_to`, or connect its `pressed`, or override `choose`."""

    order: int = 50
    """The lowest is at the top."""
    opens: str = ""
    """A screen to show over this one: a scene that is an instance of "menus:screen"."""
    goes_to: str = ""
    """A scene to change to."""

    width = 104

    def _enter_tree(self) -> None:
        self.pressed.connect(self.choose)

    def choose(self) -> None:
        if self.opens:
            self.game.autoload(Menus).open(self.opens)
        elif self.goes_to:
            self.game.autoload(Menus).close()
            self.game.change_scene(self.goes_to)


class Entries(GridContainer):
    """Keeps its entries in their `order`, as mods come and go, and in columns if they are many."""

    separation = 3
    autofocus = True

    def _ready(self) -> None:
        self._process(0)

    def _process(self, dt: float) -> None:
        entries = self.get_children(Entry)
        room = self.game.config.viewport[1] // zoom_of(self.game) - HEADING_HEIGHT
        shown = sum(entry.visible for entry in entries)
        if self.columns != (columns := 1 + max(shown - 1, 0) // max(room // ENTRY_HEIGHT, 1)):
            self.columns = columns
        ordered = sorted(entries, key=lambda entry: entry.order)
        for entry in ordered if ordered != entries else ():
            self.move_child(entry, -1)
