"""Lists, tuples, dicts and vectors."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, ClassVar, get_args, get_origin

from graftwood.scene.vector import Vector2
from graftwood.state.kinds.kind import (
    Kind,
    Loader,
    Mismatch,
    Saved,
    SceneReader,
    SceneWriter,
    read_entry,
)
from graftwood.state.kinds.named import RecordKind


def item_types(annotation: Any, count: int) -> list[Any] | None:
    """The annotation of each item of a list or a tuple; None if it takes another count."""
    args = get_args(annotation)
    if get_origin(annotation) is tuple and args and args[-1] is not ...:
        return list(args) if len(args) == count else None
    return [args[0] if args else Any] * count


class SequenceKind(Kind):
    def parts(self, value: Any) -> Sequence[Any]:
        return tuple(value)

    def blank(self, value: Any) -> Any:
        return self.types[0]()

    def load(self, saved: Saved, loader: Loader) -> Any:
        return self.types[0]()

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        return [writer.form(item, tagged) for item in value]

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        if isinstance(written, str) and item_types(annotation, 1) == [str]:
            written = [written]
        types = item_types(annotation, len(written)) if isinstance(written, list) else None
        if types is None:
            raise Mismatch("")
        return self.build(self.blank(None), list(map(reader.read, written, types)))

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        return reader.read(body, self.types[0])

    def wanted(self, cls: type, annotation: Any) -> str:
        fixed = cls is tuple and (args := get_args(annotation)) and args[-1] is not ...
        return f"a list of {len(get_args(annotation))}" if fixed else "a [list]"

    def summary(self, value: Any) -> str:
        return f"{type(value).__name__} of {len(value):,}"


class ListKind(SequenceKind):
    tag, types, mutable = "list", (list,), True

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        value[:] = parts
        return value


class TupleKind(SequenceKind):
    tag, types = "tuple", (tuple,)

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        return tuple(parts)

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        items = super().write(value, tagged, writer)
        return {"$tuple": items} if tagged else items


class VectorKind(SequenceKind):
    """A named tuple, with a shorter form in saves because there are so many."""

    tag, types = "vector", (Vector2,)

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        x, y = parts
        return Vector2(x, y)

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        x, y = super().write(value, tagged, writer)
        return {"$type": "Vector2", "x": x, "y": y} if tagged else [x, y]

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        return RecordKind().read(written, cls, annotation, reader)

    def wanted(self, cls: type, annotation: Any) -> str:
        return "[x, y]"


class DictKind(Kind):
    """Its parts are each key and then its value."""

    tag, types, mutable = "dict", (dict,), True
    lead: ClassVar[int] = 0
    """How many other parts come before those."""

    def parts(self, value: Any) -> Sequence[Any]:
        return tuple(chain.from_iterable(value.items()))

    def blank(self, value: Any) -> Any:
        return {}

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        value.clear()
        value.update(zip(parts[::2], parts[1::2], strict=True))
        return value

    def put_parts(self, saved: Saved, parts: list[Any]) -> None:
        saved[self.tag] = [parts[at : at + 2] for at in range(0, len(parts), 2)]

    def saved_parts(self, saved: Saved) -> Sequence[Any]:
        return [part for key, item in saved[self.tag] for part in (key, item)]

    def load(self, saved: Saved, loader: Loader) -> Any:
        return {}

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        if all(type(key) is str and not key.startswith("$") for key in value):
            return {key: writer.form(item, tagged) for key, item in value.items()}
        return {"$dict": [writer.form(list(pair), True) for pair in value.items()]}

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        if not isinstance(written, dict):
            raise Mismatch("")
        keys, values = args if len(args := get_args(annotation)) == 2 else (Any, Any)

        def key_of(text: str) -> Any:
            whole = keys is int and text.removeprefix("-").isdecimal()
            return int(text) if whole else reader.read(text, keys)

        return {key_of(key): read_entry(reader, key, item, values) for key, item in written.items()}

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        return reader.make(dict, reader.read(body, list))

    def wanted(self, cls: type, annotation: Any) -> str:
        return "a {table}"

    def summary(self, value: Any) -> str:
        return f"{type(value).__name__} of {len(value):,}"
