"""What a kind of value must say about itself, and what it may ask of those who call it."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Protocol

from graftwood.base.problems import GraftwoodError
from graftwood.scene.node import Node
from graftwood.scene.schema import Schema

Saved = dict[str, Any]


class Types(Protocol):
    """What a kind needs of the catalog."""

    def name(self, cls: type) -> str: ...
    def schema(self, cls: type) -> Schema: ...
    def find_named(self, name: str) -> Any: ...
    def patched_defaults(self, cls: type) -> dict[str, Any]: ...


class Saver(Protocol):
    complaints: list[str]

    @property
    def catalog(self) -> Types: ...
    def node(self, node: Node) -> int: ...
    def schema(self, schema: Schema) -> str: ...
    def type(self, cls: Any) -> None: ...
    def array(self, array: Any) -> None: ...


class Loader(Protocol):
    def node(self, number: int) -> Node: ...
    def schema(self, key: str) -> Schema: ...


class SceneReader(Protocol):
    @property
    def catalog(self) -> Types: ...
    def read(self, written: Any, annotation: Any = Any) -> Any: ...
    def node(self, path: str) -> Node: ...
    def make(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any: ...


class SceneWriter(Protocol):
    @property
    def catalog(self) -> Types: ...
    def write(self, value: Any, annotation: Any = Any) -> Any: ...
    def form(self, value: Any, tagged: bool) -> Any: ...
    def path(self, node: Node) -> str: ...


class Mismatch(GraftwoodError):
    """A written value is not of the kind wanted. Another member of a union may take it."""


def read_entry(reader: SceneReader, key: str, written: Any, annotation: Any) -> Any:
    """Read one value of a table. A mistake in it is told under which key it lies."""
    try:
        return reader.read(written, annotation)
    except GraftwoodError as error:
        error._within_ = (key, *error._within_)
        raise


class Kind:
    """One row of the table. A value is its *label* and its *parts*, which are values too."""

    tag: ClassVar[str]
    """The key that marks it in a save. In a scene it is this with "$" before it."""
    types: ClassVar[tuple[type, ...]] = ()
    mutable: ClassVar[bool] = False
    """`build` fills it in place, so it may hold itself."""
    is_leaf: ClassVar[bool] = False
    """It has no parts, and it does not matter who shares one."""
    takes_all: ClassVar[bool] = True

    def covers(self, cls: type) -> bool:
        return cls in self.types

    def takes(self, value: Any) -> bool:
        """Whether this very value can be stored. Asked only if `takes_all` is false."""
        return True

    # Children, rebuilding and equality

    def parts(self, value: Any) -> Sequence[Any]:
        return ()

    def label(self, value: Any) -> object:
        """What two values of this kind must have alike, besides their parts, to be equal."""
        return None

    def blank(self, value: Any) -> Any:
        """What `build` can make a copy of `value` from."""
        return value

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        """A value like `value` with these parts. If the kind is mutable, it is `value` itself."""
        return value

    # The form in saves

    def save(self, value: Any, saver: Saver) -> Saved:
        """The saved form, without the parts."""
        return {self.tag: None}

    def put_parts(self, saved: Saved, parts: list[Any]) -> None:
        saved[self.tag] = parts

    def saved_parts(self, saved: Saved) -> Sequence[Any]:
        parts: list[Any] = saved[self.tag]
        return parts

    def load(self, saved: Saved, loader: Loader) -> Any:
        """What `build` makes the value from, once the parts are loaded."""
        raise NotImplementedError

    def outline(self, saved: Saved, parts: list[Any]) -> Saved:
        """The saved form with these parts, and without what does not bear on play."""
        made = dict(saved)
        self.put_parts(made, parts)
        return made

    # The form in scenes

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        """With `tagged`, a form that reads back with no annotation."""
        raise NotImplementedError

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        """Read what a scene gives to a field whose annotation names `cls`."""
        raise Mismatch("")

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        """Read the table `{"$tag" = body, ...rest}`."""
        raise NotImplementedError

    # In words

    def wanted(self, cls: type, annotation: Any) -> str:
        """How to write one in a scene, to end "it must be ..."."""
        return f"a {cls.__name__}"

    def summary(self, value: Any) -> str:
        """What the inspector shows for one that is too large to edit."""
        return type(value).__name__


class Leaf(Kind):
    """A kind whose values have no parts."""

    is_leaf: ClassVar[bool] = True

    def put_parts(self, saved: Saved, parts: list[Any]) -> None:
        pass

    def saved_parts(self, saved: Saved) -> Sequence[Any]:
        return ()
