"""What a node becomes while its type is missing."""

from typing import TYPE_CHECKING, Any

from graftwood.scene.fields import transient
from graftwood.scene.node import Node

if TYPE_CHECKING:
    from graftwood.state.schema import Schema


class Placeholder(Node):
    """Keeps the data of a node whose type has gone, and turns back when the type returns.

    It does nothing and is in no group. Its fields can still be read. Its children go on
    running, and are hidden unless it is the root of the scene.
    """

    _schema: "Schema | None" = transient(None)
    _values: dict[str, Any] = transient({})

    @property
    def missing_type(self) -> str:
        return self._schema.name if self._schema else ""

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if not name.startswith("_") and name in self._values:
                return self._values[name]
            raise AttributeError(
                f'"{self.name}" has no "{name}" while its type, {self.missing_type}, is missing'
            )
