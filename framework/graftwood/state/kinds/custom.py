"""The kinds that mods add with `value_kind`. Such a value has one part: its saved data."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from graftwood.base.faults import problem_at
from graftwood.base.problems import GraftwoodError
from graftwood.scene.names import mod_of
from graftwood.state.kinds.kind import Kind, Loader, Saved, Saver, SceneReader, SceneWriter


class MissingValue:
    """Stands for a value whose kind has gone. `data` is what it saved as."""

    def __init__(self, name: str, data: Any = None) -> None:
        self.name, self.data = name, data

    def __repr__(self) -> str:
        return f"<missing {self.name}>"


class MissingKind(Kind):
    """Any mod's kind while that mod is away, and the forms that they all share."""

    tag, types = "value", (MissingValue,)

    def parts(self, value: Any) -> Sequence[Any]:
        return (value.data,)

    def label(self, value: Any) -> str:
        name: str = value.name
        return name

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        return MissingValue(self.label(value), *parts)

    def save(self, value: Any, saver: Saver) -> Saved:
        return {self.tag: self.label(value)}

    def put_parts(self, saved: Saved, parts: list[Any]) -> None:
        [saved["data"]] = parts

    def saved_parts(self, saved: Saved) -> Sequence[Any]:
        return (saved["data"],)

    def load(self, saved: Saved, loader: Loader) -> Any:
        return MissingValue(str(saved[self.tag]))

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        data = writer.form(self.parts(value)[0], True)
        return {"$type": self.label(value), "data": data} if tagged else data


class CustomKind(MissingKind):
    def __init__(
        self, name: str, cls: type, to_data: Callable[[Any], Any], from_data: Callable[[Any], Any]
    ) -> None:
        self.name, self.cls, self.to_data, self.from_data = name, cls, to_data, from_data

    def parts(self, value: Any) -> Sequence[Any]:
        if (data := self.to_data(value)) is None:
            raise self._refusal(self.to_data, "`save` gave None. Return the value's data")
        return (data,)

    def label(self, value: Any) -> str:
        return self.name

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        made = self.from_data(*parts)
        if not isinstance(made, self.cls):
            raise self._refusal(self.from_data, f"`load` gave {made!r:.40}. Return an instance")
        return made

    def _refusal(self, function: Callable[[Any], Any], words: str) -> GraftwoodError:
        message, mod = f"in the value_kind of {self.cls.__name__}, {words}.", mod_of(self.name)
        if inspect.isfunction(function) and mod:
            return GraftwoodError(problem_at(function, mod, message, "bad-answer"))
        return GraftwoodError(message, mod=mod, code="bad-answer")

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        return reader.make(self.build, None, [reader.read(written)])
