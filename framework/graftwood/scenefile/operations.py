"""Values that change the value before them, such as `health."$multiply" = 2`.

Defaults, scenes and settings all build a value the same way: a `Trail` starts at the default and
takes each layer in turn. It remembers every step, so it also says where the value came from.
"""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, get_args, get_origin

from graftwood.base.problems import GraftwoodError, Problem, code_in_file, suggest
from graftwood.scene.blueprint import Place
from graftwood.scene.fields import annotation_text
from graftwood.scene.schema import REQUIRED, declared_fields, is_record_type
from graftwood.scene.vector import Vector2
from graftwood.scenefile.cells import with_cells
from graftwood.scenefile.values import OPERATIONS, ValueReader
from graftwood.state.fitting import fits, options
from graftwood.state.kinds import RECORD
from graftwood.state.kinds.containers import item_types
from graftwood.state.walk import same


def is_operation(written: object) -> bool:
    """Whether it needs a value to start from. So does a table with an operation inside."""
    return type(written) is dict and any(
        key in OPERATIONS or (not key.startswith("$") and is_operation(item))
        for key, item in written.items()
    )


class Origin(NamedTuple):
    """One layer's part in a value: what it wrote under `key`, and the `value` after that."""

    value: Any
    written: Any = None
    place: Place | None = None
    """None for the default."""
    key: str = ""


class Trail:
    """A value, layer by layer. A layer that is wrong is left out, and noted in `problems`.

    `subject` starts each message. With `rising`, the last row of a map has the y of 0.
    """

    def __init__(
        self, reader: ValueReader, annotation: Any, default: Any, subject: str, rising: bool = False
    ) -> None:
        self.origins = [Origin(default)]
        self.problems: list[Problem] = []
        self.reader, self.annotation = reader, annotation
        self._subject, self._rising = subject, rising
        self._removed: list[Any] = []
        self._absent: list[Any] = []
        self.is_sample = False
        """Set where the default varies. It holds until a layer gives a whole value."""

    @property
    def value(self) -> Any:
        return self.origins[-1].value

    def add(self, written: Any, place: Place, key: str, start: Any = REQUIRED) -> bool:
        """Whether the layer was sound. An operation works on `start`, or else the value so far."""
        self._absent = []
        try:
            if is_operation(written):
                before = self.value if start is REQUIRED else start
                value = self._changed(before, written, self.annotation)
            else:
                value = self.read(written)
            self.origins.append(Origin(self.checked(value), written, place, key))
        except GraftwoodError as error:
            self.problems.append(self.problem(str(error), place, key, code_in_file(error)))
            return False
        self.is_sample &= is_operation(written)
        if self._absent:
            message = f'"$remove" finds no {self._absent[0]!r:.60} here. Check its spelling.'
            self.problems.append(replace(self.problem(message, place, key), warning=True))
        return True

    def applied_to(self, value: Any) -> Any:
        """What the layers make of another default. One that does not suit it is left out."""
        for origin in self.origins[1:]:
            with suppress(GraftwoodError):
                value = self._changed(value, origin.written, self.annotation)
        self._absent, self._removed = [], []
        return value

    def read(self, written: Any) -> Any:
        return self.reader.read(written, self.annotation)

    def checked(self, value: Any) -> Any:
        return value

    def problem(self, message: str, place: Place, key: str, code: str = "bad-value") -> Problem:
        return place.problem(f"{self._subject}: {message}", key, code)

    def _changed(self, value: Any, written: Any, annotation: Any) -> Any:
        """A new value. `value` is shared with other nodes, and is never changed."""
        if not is_operation(written):
            return self.reader.read(written, annotation)
        if value is REQUIRED:
            raise GraftwoodError("there is no value to start from. Give a whole value.")
        if not any(key.startswith("$") for key in written):
            written = {"$merge": written}
        for name, operand in written.items():
            if name in ("$add", "$multiply"):
                value = _calculated(name, value, operand, annotation)
            elif name == "$append":
                value = self._appended(value, operand, annotation)
            elif name == "$remove":
                value = self._without(value, operand, annotation)
            elif name == "$merge":
                value = self._merged(value, operand, annotation)
            elif name == "$cells":
                value = with_cells(value, operand, self._rising)
            else:
                advice = suggest(name, OPERATIONS) if name.startswith("$") else ""
                advice = advice or ' Put it inside "$merge".'
                raise GraftwoodError(f'"{name}" is no operation.{advice}')
        if not fits(value, annotation) and fits(self.origins[0].value, self.annotation):
            kind = annotation_text(annotation)
            raise GraftwoodError(f"that makes {value!r:.60}, and it is declared as {kind}.")
        return value

    def _items(self, operand: Any, annotation: Any) -> list[Any]:
        """One item that is no list may stand without its brackets."""
        items = operand if isinstance(operand, list) else [operand]
        return [self.reader.read(item, annotation) for item in items]

    def _appended(self, value: Any, operand: Any, annotation: Any) -> Any:
        if isinstance(value, str):
            return value + self.reader.read(operand, str)
        if value is not None and type(value) not in (list, tuple):
            raise _unsuited("$append", "a list or text", value)
        items = self._items(operand, _arguments(annotation, (list, tuple))[0])
        return items if value is None else type(value)([*value, *items])

    def _without(self, value: Any, operand: Any, annotation: Any) -> Any:
        if type(value) not in (list, tuple, dict):
            raise _unsuited("$remove", "a list or a table", value)
        unwanted = self._items(operand, _arguments(annotation, (type(value),))[0])

        def among(item: Any, others: Any) -> bool:
            return any(same(item, other, self.reader.catalog.kinds) for other in others)

        # Two mods may well remove the same item.
        self._absent += [item for item in unwanted if not among(item, [*value, *self._removed])]
        self._removed += unwanted
        kept = [item for item in value if not among(item, unwanted)]
        return {key: value[key] for key in kept} if type(value) is dict else type(value)(kept)

    def _merged(self, value: Any, operand: Any, annotation: Any) -> Any:
        if not isinstance(operand, dict):
            raise GraftwoodError(f'"$merge" takes a {{table}}, not {operand!r:.60}.')
        if is_record_type(type(value)):
            return self._merged_record(value, operand)
        if value is not None and type(value) is not dict:
            raise _unsuited("$merge", "a table", value)
        keys, items = _arguments(annotation, (dict,))
        merged = dict(value or {})
        for text, written in operand.items():
            [key] = self.reader.read({text: 0}, dict[keys, int])  # type: ignore[valid-type]
            if is_operation(written) and key not in merged:
                advice = suggest(text, map(str, merged)) or " Give it a whole value."
                raise GraftwoodError(f'there is no "{text}" to change.{advice}')
            merged[key] = self._changed(merged.get(key), written, items)
        return merged

    def _merged_record(self, record: Any, operand: dict[str, Any]) -> Any:
        cls, values = type(record), dict(RECORD.values(record))
        fields = declared_fields(cls)
        for name, written in self.reader.current_names(cls, operand).items():
            if name not in fields:
                message = f'{cls.__name__} has no field "{name}".{suggest(name, fields)}'
                raise GraftwoodError(message, code="unknown-field")
            values[name] = self._changed(values[name], written, fields[name].type)
        parts = [values[name] for name in fields]
        is_tuple = isinstance(record, tuple)
        return tuple.__new__(cls, parts) if is_tuple else RECORD.build(RECORD.new(cls), parts)


def _unsuited(name: str, wanted: str, value: object) -> GraftwoodError:
    is_table = isinstance(value, Mapping) or is_record_type(type(value))
    other = "$merge" if is_table else "$append" if isinstance(value, list) else "$add"
    suits = value is not None and not isinstance(value, bool | str)
    advice = f'Use "{other}", or give a whole value.' if suits else "Give a whole value."
    return GraftwoodError(f'"{name}" changes {wanted}, and this is {value!r:.60}. {advice}')


def _arguments(annotation: Any, kinds: tuple[type, ...]) -> tuple[Any, Any]:
    """The types of a container's items, or of its keys and its values."""
    for option in options(annotation):
        origin = get_origin(option)
        if isinstance(origin, type) and any(issubclass(kind, origin) for kind in kinds):
            first, second, *_ = (*get_args(option), Any, Any)
            return first, second
    return Any, Any


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _calculated(name: str, value: Any, operand: Any, annotation: Any) -> Any:
    if isinstance(value, tuple) and len(value) > 0 and all(map(_is_number, value)):
        operands = operand if isinstance(operand, list) else [operand] * len(value)
        if len(operands) != len(value):
            raise GraftwoodError(f'"{name}" takes a number here, or a list of {len(value)}.')
        types = [float] * 2 if type(value) is Vector2 else item_types(annotation, len(value))
        parts = map(partial(_calculated, name), value, operands, types or [Any] * len(value))
        return tuple.__new__(type(value), parts)
    if not _is_number(value):
        raise _unsuited(name, "a number or a vector", value)
    if not _is_number(operand) or not abs(operand) < 1e300:
        raise GraftwoodError(f'"{name}" takes a number, not {operand!r:.60}.')
    result = value + operand if name == "$add" else value * operand
    if not abs(result) < 1e300 and abs(value) < 1e300:
        raise GraftwoodError("that makes too large a number.")
    kinds = options(annotation)
    if type(value) is int and (int in kinds or float not in kinds):
        if type(result) is float and (name == "$multiply" or result.is_integer()):
            return int(math.copysign(math.floor(abs(result) + 0.5), result))
        return result
    return float(result)
