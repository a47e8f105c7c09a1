"""Worlds of many scenes: which of those that were left goes on."""

from graftwood.scene.kept import kept_roots, set_kept_roots
from graftwood.scene.node import Node
from graftwood.scenefile.patches import is_dormant
from graftwood.scenefile.scenes import Scenes, scene_of


def kept_scene(scenes: Scenes, name: str) -> Node | None:
    """The root that is kept under that name, if its file is there."""
    found = scenes.library.find(name)
    roots = reversed(kept_roots(scenes.tree.top)) if found else ()
    return next((root for root in roots if scene_of(root) == found), None)


def keep_current(scenes: Scenes) -> None:
    """Take the current scene out of the tree, and keep it."""
    tree = scenes.tree
    if root := tree.scene:
        tree.top.remove_child(root)
        tree.scene = None
        set_kept_roots(tree.top, [*kept_roots(tree.top), root])


def leave_absent(scenes: Scenes, main: str) -> str | None:
    """Keep the current and suspended scenes whose mods are away. Returns the current's name."""
    tree = scenes.tree

    def is_absent(root: Node | None) -> bool:
        return is_dormant(scene_of(root) or "", tree.catalog.mods)

    if scenes.library.find(main) is None:
        return None
    for index, root in reversed(list(enumerate(tree.suspended))):
        if is_absent(root):
            del tree.suspended[index], tree.suspended_paused[index]
            set_kept_roots(tree.top, [*kept_roots(tree.top), root])
    if not is_absent(tree.scene):
        return None
    name = scene_of(tree.scene)
    keep_current(scenes)
    return name


def last_playable(scenes: Scenes) -> Node | None:
    """The kept scene that was left last, of those whose files are there."""
    roots = reversed(kept_roots(scenes.tree.top))
    return next((root for root in roots if scenes.library.find(scene_of(root) or "")), None)
