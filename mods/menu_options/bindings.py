"""The page of controls: a row for each action, with its keys and its gamepad buttons."""

from collections.abc import Iterable

from graftwood import Control, Game, InputEvent, Label, VBoxContainer
from mods.menus import DIM, Menus, Screen, button, refilled, row, screen_of

FOR_MENUS = ("left", "right", "up", "down", "accept", "cancel")
"""A player who lost one of these might not get back to this page."""
PATIENCE = 6 * 60
"""Frames. A gamepad has no other way out, since any of its buttons may be wanted."""

Plan = dict[str, list[str]]


def title_of(game: Game, action: str) -> str:
    return game.tr(action.replace("_", " ").capitalize())


def of_device(controls: Iterable[str], is_pad: bool) -> list[str]:
    return [control for control in controls if control.startswith("pad:") == is_pad]


def carry_out(game: Game, plan: Plan) -> None:
    for action, controls in plan.items():
        if action in game.input.actions:
            is_usual = sorted(controls) == sorted(game.input.default_controls(action))
            game.input.rebind(action, None if is_usual else controls)


class Bindings(VBoxContainer):
    shown: Plan = {}

    padding = 2
    separation = 2

    def _ready(self) -> None:
        self._process(0)

    def _process(self, dt: float) -> None:
        now = {action: list(controls) for action, controls in self.game.input.actions.items()}
        if now != self.shown:
            self.shown = now
            with refilled(self):
                self.fill()

    def fill(self) -> None:
        titles = ("Keyboard", "Gamepad")
        heads = [Label(text=text, color=DIM, align="center", expand=True) for text in titles]
        self.add_child(row("Head", Control(width=110), *heads))
        for action, controls in self.shown.items():
            if action != "click":
                name = Label(text=action.replace("_", " ").capitalize(), valign="center")
                name.width, name.clip_text = 110, True
                line = self.add_child(row(action.replace("/", " "), name))
                for device, is_pad in zip(titles, (False, True), strict=True):
                    text = ", ".join(map(self.describe, of_device(controls, is_pad))) or "-"
                    choice = button(device, self.listen, action, is_pad, text=text, expand=True)
                    choice.clip_text, choice.auto_translate = True, False
                    line.add_child(choice)
        self.add_child(button("Reset", self.reset, text="Reset all controls"))

    def describe(self, control: str) -> str:
        return self.game.tr(self.game.input.describe(control))

    def reset(self) -> None:
        for action in self.game.input.actions:
            self.game.input.rebind(action, None)

    def listen(self, action: str, is_pad: bool) -> None:
        game = self.game
        text = game.tr("Press the new key. Escape cancels.")
        if is_pad:
            text = game.tr("Press the new button. To cancel, wait.")
        dialog = game.autoload(Menus).ask(title_of(game, action), text)
        dialog.get_node("Frame/Rows/Foot").visible = False
        dialog.add_child(Listener(page=self, action=action, is_pad=is_pad)).grab_focus()

    def choose(self, action: str, event: InputEvent, is_pad: bool) -> None:
        """Work out what giving the control to `action` would do, and ask if others have it."""
        game, keys = self.game, self.game.input
        others = [other for other in keys.actions_of(event) if other != action]
        before = {each: list(keys.actions[each]) for each in (action, *others)}
        keys.rebind(action, [event, *of_device(before[action], not is_pad)])
        shared = {action: list(keys.actions[action])}
        if not others:
            carry_out(game, shared)
            return
        for other in others:
            keys.unbind(other, event)
        taken = {each: list(keys.actions[each]) for each in before}
        carry_out(game, before)
        text = game.tr("{control} is also used for: {actions}.").format(
            control=self.describe(event.control),
            actions=", ".join(title_of(game, other) for other in others),
        )
        dialog = game.autoload(Menus).ask(self.game.tr("Already in use"), text)
        if all(of_device(taken[other], is_pad) for other in others if other in FOR_MENUS):
            dialog.add_choice(self.game.tr("Move it here"), self.settle, taken)
        dialog.add_choice(self.game.tr("Use for both"), self.settle, shared)

    def settle(self, plan: Plan) -> None:
        carry_out(self.game, plan)


class Listener(Control):
    """Takes the next key, or the next button of a gamepad. A click gives up, as Escape does."""

    page: Bindings | None = None
    action: str = ""
    is_pad: bool = False
    waited: int = 0

    anchor = "full_rect"
    focus_mode = "all"
    mouse_filter = "stop"

    @property
    def dialog(self) -> Screen:
        return screen_of(self)

    def _process(self, dt: float) -> None:
        self.waited += 1
        if self.waited > PATIENCE or self.action not in self.game.input.actions:
            self.dialog.close()

    def _gui_input(self, event: InputEvent) -> None:
        if not event.pressed or event.control.startswith("action:"):
            return
        event.accept()
        if event.control in ("escape", "mouse:left"):
            self.dialog.close()
        elif event.control.startswith("pad:") == self.is_pad and self.page:
            self.dialog.close()
            self.page.choose(self.action, event, self.is_pad)
