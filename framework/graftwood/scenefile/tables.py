"""Check the tables of a TOML file that a person wrote, with errors that name the line."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeVar

from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError, suggest
from graftwood.scene.blueprint import Place
from graftwood.scene.input import CONTROLS

T = TypeVar("T")
_KINDS = {str: 'text in "quotes"', dict: "a table", list: "a [list]", bool: "true or false"}


class Table:
    def __init__(self, values: dict[str, Any], place: Place) -> None:
        self.values, self.place = values, place

    @staticmethod
    def of(toml: TomlFile) -> "Table":
        return Table(toml.data, Place(toml.file, toml.mod, toml))

    def _within(self, key: str, values: dict[str, Any], *index: int) -> "Table":
        name, path = f"{self.place.table}.{key}".lstrip("."), (*self.place.path, key, *index)
        place = replace(self.place, table=name, index=index[0] if index else 0, path=path)
        return Table(values, place)

    def error(self, message: str, key: str = "", code: str = "bad-value") -> GraftwoodError:
        return GraftwoodError(self.place.problem(message, key, code))

    def only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                raise self.error(
                    f'"{key}" means nothing here.{suggest(key, keys) or " Remove it."}',
                    key,
                    "unknown-key",
                )

    def get(self, key: str, kind: type[T], default: T) -> T:
        value = self.values.get(key, default)
        if not isinstance(value, kind):
            raise self.error(f'"{key}" must be {_KINDS[kind]}, not {value!r:.60}.', key)
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of text. One piece of text is a list of one."""
        value = self.values.get(key, [])
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise self.error(f'"{key}" must be a list of text, such as ["a", "b"].', key)
        return tuple(dict.fromkeys(items))

    def table(self, key: str) -> "Table":
        return self._within(key, self.get(key, dict, {}))

    def tables(self, key: str) -> list["Table"]:
        name = f"{self.place.table}.{key}".lstrip(".")
        items = self.values.get(key, [])
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise self.error(f"start each {key} with [[{name}]], in two pairs of brackets.", key)
        return [self._within(key, item, index) for index, item in enumerate(items)]

    def check_format(self, newest: int) -> None:
        number = self.values.get("format", 1)
        if isinstance(number, bool) or not isinstance(number, int | float) or not number >= 1:
            raise self.error(
                f'"format" must be a whole number. Write `format = {newest}`.', "format"
            )
        if number > newest:
            raise self.error(
                f"this file has format {number}, which is newer than the {newest} that this "
                "Graftwood reads. Upgrade Graftwood.",
                "format",
                "newer-format",
            )

    def actions(self) -> dict[str, tuple[str, ...]]:
        """The `input` table: each action's controls."""
        table = self.table("input")
        actions = {name: tuple(map(str.lower, table.texts(name))) for name in table.values}
        for name, controls in actions.items():
            for control in controls:
                if control not in CONTROLS:
                    advice = suggest(control, CONTROLS) or ' Write one such as "space" or "pad:a".'
                    raise table.error(f'"{control}" is no key, button or axis.{advice}', name)
        return actions
