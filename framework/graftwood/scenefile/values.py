"""Field values as TOML writes them. The field's annotation says what a written value means.

A tuple or a vector is a list, an enum is its member's name, a dataclass is a table, and a node is
a path. What the annotation leaves open, and None, is written as a table with a key such as
"$none" or "$tuple". Each kind of value has its own form, in `state/kinds`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, cast, get_args, get_origin

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import GraftwoodError, nearest, suggest
from graftwood.scene.fields import annotation_text, fresh
from graftwood.scene.node import Node
from graftwood.scene.schema import is_record_type
from graftwood.state.catalog import Catalog
from graftwood.state.fitting import fits, options
from graftwood.state.kinds import ALL, DICT, ENUM, RECORD
from graftwood.state.kinds.kind import Kind, Mismatch
from graftwood.state.walk import same

_SCALARS: dict[Any, str] = {
    float: "a number",
    int: "a whole number",
    str: 'text in "quotes"',
    bool: "true or false",
}
OPERATIONS = ("$add", "$multiply", "$append", "$remove", "$merge", "$cells")
_TAGGED = {f"${k.tag}": k for k in ALL if type(k).read_tagged is not Kind.read_tagged}


class ValueReader:
    """Turns written values into live ones. Raises a `GraftwoodError` with no place."""

    def __init__(self, catalog: Catalog, find_node: Callable[[str], Node] | None = None) -> None:
        self.catalog, self._find_node = catalog, find_node

    def read(self, written: Any, annotation: Any = Any) -> Any:
        if type(written) is annotation and annotation in _SCALARS:
            return written
        if isinstance(written, dict) and any(key.startswith("$") for key in written):
            return self._tagged(written)
        choices = [option for option in options(annotation) if option is not type(None)]
        choices.sort(key=lambda option: option is not type(written))
        errors: list[GraftwoodError] = []
        for option in choices:
            try:
                return self._read(written, option)
            except GraftwoodError as error:
                errors.append(error)
        if deeper := [error for error in errors if not isinstance(error, Mismatch)]:
            raise deeper[0]
        bare = [key for key in written if f"${key}" in OPERATIONS] if type(written) is dict else []
        advice = f' For the operation, write "${bare[0]}".' if bare else ""
        wanted = " or ".join(dict.fromkeys(map(self._wanted, choices))) or "nothing"
        raise GraftwoodError(f"it must be {wanted}, not {written!r:.60}.{advice}")

    def node(self, path: str) -> Node:
        if self._find_node is None:
            raise GraftwoodError("a node cannot be named here. Set this field in a scene.")
        return self._find_node(path)

    def current_names(self, cls: type, table: dict[str, Any]) -> dict[str, Any]:
        """A record's table, with today's name for each field that was renamed."""
        former = self.catalog.former(cls)
        return {former.get(key, key): item for key, item in table.items()}

    def make(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        """Call a constructor, which may be a mod's and may raise anything."""
        try:
            return function(*args, **keywords)
        except CAUGHT as error:
            raise GraftwoodError(explain(error).message) from None

    def _read(self, written: Any, annotation: Any) -> Any:
        cls: Any = get_origin(annotation) or annotation
        if cls is Literal:
            if fits(written, annotation):
                return written
            texts = [arg for arg in get_args(annotation) if isinstance(arg, str)]
            if close := nearest(str(written), texts):
                raise GraftwoodError(f'it cannot be {written!r:.60}. Did you mean "{close}"?')
        elif not isinstance(cls, type) or cls in (Any, object):
            if isinstance(written, list | dict):
                return self._read(written, type(written))
            if isinstance(written, bool | int | float | str):
                return written
            raise GraftwoodError(f'{written} is a date or a time. Put it in "quotes".')
        elif cls in _SCALARS:
            if type(written) is cls or (
                cls is float and type(written) is int and abs(written) < 1e300
            ):
                return cls(cast(Any, written))
            if cls is int and type(written) is float and written.is_integer():
                return int(written)
        elif kind := self._kind(cls):
            if kind is RECORD and isinstance(written, dict):
                written = self.current_names(cls, written)
            return kind.read(written, cls, annotation, self)
        raise Mismatch("")

    def _kind(self, cls: type) -> Kind | None:
        """An annotation may be wider than any one kind."""
        kind = self.catalog.kinds.of_type(list if cls is Sequence else cls)
        return kind or (DICT if issubclass(cls, Mapping) else None)

    def _wanted(self, annotation: Any) -> str:
        cls = get_origin(annotation) or annotation
        if cls is Literal:
            return " or ".join(map(repr, get_args(annotation)))
        if isinstance(cls, type) and (kind := self._kind(cls)):
            return kind.wanted(cls, annotation)
        return _SCALARS.get(cls) or f"a {annotation_text(annotation)}"

    def _tagged(self, written: dict[str, Any]) -> Any:
        tag = next(key for key in written if key.startswith("$"))
        body, rest = written[tag], {key: item for key, item in written.items() if key != tag}
        if tag == "$none":
            return None
        if tag in _TAGGED:
            return _TAGGED[tag].read_tagged(body, rest, self)
        if tag != "$type":
            if tag in OPERATIONS:
                raise GraftwoodError(f'"{tag}" has no value to change here. Give a whole value.')
            tags = ("$none", "$type", *_TAGGED, *OPERATIONS)
            raise GraftwoodError(f'"{tag}" means nothing.{suggest(tag, tags)}')
        if custom := self.catalog.kinds.custom.get(self.read(body, str)):
            return custom.read(rest.get("data"), custom.cls, Any, self)
        cls = self.catalog.find(body)
        if cls and ENUM.covers(cls):
            return ENUM.read(rest.get("member"), cls, cls, self)
        if cls and RECORD.covers(cls):
            return RECORD.read(self.current_names(cls, rest), cls, cls, self)
        advice = suggest(body, [*self.catalog.names(is_record_type), *self.catalog.kinds.custom])
        raise GraftwoodError(
            f'there is no dataclass or enum "{body}".{advice}', code="unknown-type"
        )


class ValueWriter:
    """Turns live values into written ones, as plainly as reading them back allows."""

    def __init__(self, catalog: Catalog, node: Node) -> None:
        self.catalog, self._node = catalog, node
        self._reader = ValueReader(catalog, node.get_node)

    def write(self, value: Any, annotation: Any = Any) -> Any:
        try:
            plain = self.form(value, tagged=False)
            if same(self._reader.read(plain, annotation), value, self.catalog.kinds):
                return plain
        except GraftwoodError:
            pass
        return self.form(value, tagged=True)

    def path(self, node: Node) -> str:
        return self._node.get_path_to(node)

    def form(self, value: Any, tagged: bool) -> Any:
        if value is None:
            return {"$none": True}
        if kind := self.catalog.kinds.of(value):
            return kind.write(value, tagged, self)
        if isinstance(value, bool | int | float | str):
            return value
        raise GraftwoodError(
            f"a value of type {type(value).__name__} cannot be written to a scene."
        )


def default_of(catalog: Catalog, cls: type, name: str) -> Any:
    return fresh(catalog.schema(cls).defaults[name])
