"""Ask about nodes, types and the tree, at a cost that suits every frame."""

from collections.abc import Callable
from typing import Any, TypeVar

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.game import Game, runtime_of
from graftwood.nodes import camera
from graftwood.nodes.animation.sheets import Sheet, grid_sheet, read_aseprite
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scenefile.patches import is_dormant

N = TypeVar("N", bound=Node)
T = TypeVar("T")


def cached(game: Game, make: Callable[[Game], T]) -> T:
    """`make(game)`, kept until the next reload, load or rewind. It is for an index, not state."""
    services = runtime_of(game).tree.services
    if make not in services:
        services[make] = make(game)
    found: T = services[make]
    return found


def is_ready(node: Node) -> bool:
    """Whether its `_ready` has begun."""
    return node._is_ready_


def is_live(node: Node) -> bool:
    """Whether it is in the tree, and is not a `Placeholder`."""
    return node._inside_ and type(node) is not Placeholder


def tree_version(node: Node) -> object:
    """An object that is replaced whenever the tree's shape changes. None outside the tree."""
    return node._tree_.index if node._inside_ and node._tree_ else None


def nodes_of_type(game: Game, kind: type[N]) -> list[N]:
    """All in the tree, in tree order, from an index. Do not change the list."""
    return runtime_of(game).tree.index.of_type(kind)


def current_camera(game: Game) -> camera.Camera2D | None:
    """The camera in use, if there is one."""
    return camera.current_camera(runtime_of(game).tree)


def field_default(kind: type[Node], name: str) -> Any:
    """The default that a class declares for a field. Do not change it."""
    return kind._layout_.all[name].default


def set_quietly(node: Node, name: str, value: object) -> None:
    """Set a `watched` field without calling its method."""
    setattr(node, type(node)._layout_.all[name].slot, value)


def find_type(game: Game, kind: type[N] | str, base: type[N]) -> type[N] | None:
    """The class that `kind` is or names; None while the mod that it names is not running."""
    catalog = runtime_of(game).tree.catalog
    found = catalog.find(kind) if isinstance(kind, str) else kind
    if isinstance(found, type) and issubclass(found, base):
        return found
    if isinstance(kind, str) and is_dormant(kind, catalog.mods):
        return None
    names = catalog.names(lambda cls: issubclass(cls, base) and cls is not base)
    advice = suggest(kind, names) if isinstance(kind, str) else ""
    raise GraftwoodError(
        f"{kind!r} is no {base.__name__}.{advice or ' Give its class, or its name as mod:Class.'}"
    )


def load_sheet(game: Game, name: str) -> Sheet | None:
    """An Aseprite export, or a picture as a sheet of one cel."""
    if name.lower().endswith(".json"):
        sheet: Sheet | None = game.assets.load(name, read_aseprite)
        return sheet
    image = game.assets.image(name) if name else None
    return None if image is None else grid_sheet(*image.size, 1, 1)
