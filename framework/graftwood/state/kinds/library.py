"""The values of Python's own library: `collections`, paths, dates and exact numbers."""

import datetime as dt
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import FunctionType
from typing import Any, ClassVar, get_args, get_origin

from graftwood.base.problems import GraftwoodError
from graftwood.scene.factories import Constant, is_constant
from graftwood.state.kinds.containers import DictKind, SequenceKind
from graftwood.state.kinds.kind import (
    Kind,
    Leaf,
    Loader,
    Mismatch,
    Saved,
    Saver,
    SceneReader,
    SceneWriter,
)
from graftwood.state.kinds.named import PLAIN_TYPES


class DequeKind(SequenceKind):
    tag, types, mutable = "deque", (deque,), True

    def label(self, value: Any) -> object:
        return value.maxlen

    def blank(self, value: Any) -> Any:
        return deque(maxlen=getattr(value, "maxlen", None))

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        value.clear()
        value.extend(parts)
        return value

    def save(self, value: Any, saver: Saver) -> Saved:
        return {self.tag: None, "maxlen": value.maxlen}

    def load(self, saved: Saved, loader: Loader) -> Any:
        return deque(maxlen=saved["maxlen"])

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        items = super().write(value, tagged, writer)
        limit = {} if value.maxlen is None else {"maxlen": value.maxlen}
        return {"$deque": items} | limit if tagged else items

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        return reader.make(deque, reader.read(body, list), rest.get("maxlen"))


class OrderedDictKind(DictKind):
    """And the forms that every subclass of `dict` shares."""

    tag = "ordered"
    types: ClassVar[Any] = (OrderedDict,)

    def blank(self, value: Any) -> Any:
        return self.types[0]()

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        value.clear()
        for key, item in zip(parts[::2], parts[1::2], strict=True):
            value[key] = item
        return value

    def load(self, saved: Saved, loader: Loader) -> Any:
        return self.types[0]()

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        table = super().write(value, tagged, writer)
        return {f"${self.tag}": table} if tagged else table

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        return self.types[0](super().read(written, cls, annotation, reader))

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        return reader.make(self.types[0], reader.read(body, dict))


class CounterKind(OrderedDictKind):
    tag, types = "counter", (Counter,)


class DefaultDictKind(OrderedDictKind):
    """Its first part is its factory. A lambda has no name, so one that is constant is its value."""

    tag, types, lead = "defaultdict", (defaultdict,), 1

    def parts(self, value: Any) -> Sequence[Any]:
        factory = value.default_factory
        is_nameless = type(factory) is FunctionType and not factory.__qualname__.isidentifier()
        if is_nameless and is_constant(factory):
            factory = Constant(factory())
        return factory, *super().parts(value)

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        value.default_factory = parts[0]
        return super().build(value, parts[1:])

    def put_parts(self, saved: Saved, parts: list[Any]) -> None:
        super().put_parts(saved, parts[1:])
        saved["factory"] = parts[0]

    def saved_parts(self, saved: Saved) -> Sequence[Any]:
        return [saved["factory"], *super().saved_parts(saved)]

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        table = super().write(value, tagged, writer)
        return table | {"factory": writer.form(self.parts(value)[0], True)} if tagged else table

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        held = (get_args(annotation) or [None])[-1]
        if (factory := get_origin(held) or held) not in PLAIN_TYPES.values():
            raise GraftwoodError(
                "its annotation does not say what a missing key gets. Write "
                '{"$defaultdict" = {...}, factory = {"$name" = "int"}}.'
            )
        return defaultdict(factory, DictKind.read(self, written, cls, annotation, reader))

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        factory = reader.read(rest["factory"]) if "factory" in rest else None
        return reader.make(defaultdict, factory, reader.read(body, dict))


def _text_kind(
    name: str, classes: tuple[type, ...], show: Callable[[Any], str], parse: Callable[[str], Any]
) -> Kind:
    """A kind of value that is written as text. One that would not read back exactly is refused."""

    class TextKind(Leaf):
        tag, types, takes_all = name, classes, False

        def takes(self, value: Any) -> bool:
            try:
                return repr(parse(show(value))) == repr(value)
            except (ValueError, ArithmeticError):
                return False

        def label(self, value: Any) -> object:
            return show(value)

        def save(self, value: Any, saver: Saver) -> Saved:
            return {name: show(value)}

        def load(self, saved: Saved, loader: Loader) -> Any:
            return parse(saved[name])

        def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
            return {f"${name}": show(value)} if tagged else show(value)

        def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
            if type(written) not in (str, int, float):
                raise Mismatch("")
            return reader.make(parse, str(written))

        def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
            return reader.make(parse, str(body))

        def wanted(self, cls: type, annotation: Any) -> str:
            return f'a {cls.__name__} in "quotes"'

    return TextKind()


def _fraction(text: str) -> Fraction:
    if "e" in text.lower():  # "1e999999999" would take for ever
        raise ValueError('write a fraction as "3/4" or "0.75"')
    return Fraction(text)


def _seconds(span: dt.timedelta) -> str:
    return format(Decimal(span // dt.timedelta.resolution).scaleb(-6).normalize(), "f")


def _span(seconds: str) -> dt.timedelta:
    return round(_fraction(seconds) * 10**6) * dt.timedelta.resolution


def _slashes(path: Path) -> str:
    return path.as_posix()


LIBRARY_KINDS = (
    *(DequeKind(), OrderedDictKind(), CounterKind(), DefaultDictKind()),
    _text_kind("path", (Path, type(Path())), _slashes, Path),
    _text_kind("posix_path", (PurePosixPath,), _slashes, PurePosixPath),
    _text_kind("windows_path", (PureWindowsPath,), _slashes, PureWindowsPath),
    _text_kind("date", (dt.date,), dt.date.isoformat, dt.date.fromisoformat),
    _text_kind("time", (dt.time,), dt.time.isoformat, dt.time.fromisoformat),
    _text_kind("datetime", (dt.datetime,), dt.datetime.isoformat, dt.datetime.fromisoformat),
    _text_kind("timedelta", (dt.timedelta,), _seconds, _span),
    _text_kind("fraction", (Fraction,), str, _fraction),
    _text_kind("decimal", (Decimal,), str, Decimal),
    _text_kind("complex", (complex,), repr, complex),
)
