"""`[options]` and `[formerly]` of a manifest: what settings may be, and what things were called."""

from dataclasses import dataclass
from typing import Any

from graftwood.base.problems import GraftwoodError, nearest, suggest
from graftwood.scenefile.tables import Table
from graftwood.state.walk import same

_KEYS = ("label", "description", "min", "max", "step", "choices")


@dataclass(frozen=True)
class Option:
    """A setting that a mod offers to players: one of `Mod.options`.

    - `name`, `default`: as `[settings]` has them. Today's value is `mod.settings[name]`.
    - `label`, `description`: for people. The label is made from the name unless it is given.
    - `min`, `max`: the range of a number, ends included; None where there is no limit.
    - `step`: how far a slider should move at a time, or None. Values between are allowed.
    - `choices`: all that the value may be, or all that the items of a list may be; or empty.
    """

    name: str
    default: Any
    label: str = ""
    description: str = ""
    min: float | None = None
    max: float | None = None
    step: float | None = None
    choices: tuple[Any, ...] = ()

    def check(self, value: Any) -> None:
        """Raise a `GraftwoodError` that says what is allowed, unless `value` is."""
        if type(self.default) is int and type(value) is float and not value.is_integer():
            raise GraftwoodError(f"it must be a whole number, not {value}.")
        if type(value) is not type(self.default) and not _are_numbers(value, self.default):
            raise GraftwoodError(f"it must be like {self.default!r:.60}, not {value!r:.60}.")
        for item in (value if isinstance(value, list) else [value]) if self.choices else ():
            if not any(same(item, choice) for choice in self.choices):
                close = nearest(str(item), [c for c in self.choices if isinstance(c, str)])
                advice = f'Did you mean "{close}"?' if close else f"It must be {self.allowed}."
                raise GraftwoodError(f"it cannot be {item!r:.60}. {advice}")
        too_low = self.min is not None and not value >= self.min
        if too_low or (self.max is not None and not value <= self.max):
            raise GraftwoodError(f"it must be {self.allowed}, not {value}.")

    @property
    def allowed(self) -> str:
        """Its choices or its range in words, such as "from 0 to 1". Empty if it has neither."""
        if self.choices:
            return " or ".join(map(repr, self.choices))
        if self.min is None:
            return "" if self.max is None else f"{self.max} or less"
        return f"{self.min} or more" if self.max is None else f"from {self.min} to {self.max}"


def _are_numbers(*values: object) -> bool:
    return all(type(value) in (int, float) for value in values)


def read_options(manifest: Table) -> dict[str, Option]:
    settings, tables = manifest.table("settings"), manifest.table("options")
    options = {}
    for name in tables.values:
        if name not in settings.values:
            advice = suggest(name, settings.values) or " Give its default under [settings]."
            raise tables.error(f'there is no setting "{name}".{advice}', name, "bad-setting")
        options[name] = option = _option(tables.table(name), name, settings.values[name])
        try:
            option.check(option.default)
        except GraftwoodError as error:
            message = f'the default of "{name}" does not suit its option: {error}'
            raise settings.error(message, name, "bad-setting") from None
    return options


def _option(table: Table, name: str, default: Any) -> Option:
    table.only(_KEYS)
    low, high, step = numbers = [table.values.get(key) for key in ("min", "max", "step")]
    for key, number in zip(("min", "max", "step"), numbers, strict=True):
        if number is not None and not _are_numbers(default):
            message = f'"{key}" is for a number, and the default of "{name}" is {default!r:.40}.'
            raise table.error(f"{message} Make that a number, or remove this.", key)
        if number is not None and not (_are_numbers(number) and number == number):
            raise table.error(f'"{key}" must be a number, not {number!r:.60}.', key)
    if low is not None and high is not None and low > high:
        raise table.error(f'"min" is {low}, which is above "max". Swap them.', "min")
    if step is not None and step <= 0:
        raise table.error('"step" must be above 0.', "step")
    choices = table.get("choices", list, [])
    for choice in () if isinstance(default, list) else choices:
        if type(choice) is not type(default) and not _are_numbers(choice, default):
            message = f"each choice must be like the default, {default!r:.60}, not {choice!r:.60}."
            raise table.error(message, "choices")
    label = table.get("label", str, name.replace("_", " ").capitalize())
    description = table.get("description", str, "")
    return Option(name, default, label, description, low, high, step, tuple(choices))


def read_former_names(table: Table, taken: Any = ()) -> dict[str, str]:
    """Today's name by each former one. A former name that is `taken` again means its new owner."""
    found: dict[str, str] = {}
    for name in table.values:
        for old in table.texts(name):
            if found.setdefault(old, name) != name:
                message = f'"{old}" was the name of "{found[old]}" already. Keep one.'
                raise table.error(message, name)
    return {old: name for old, name in found.items() if old not in taken}
