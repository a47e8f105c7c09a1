"""Find what an animation's paths name, and say at which line one of them is wrong.

A node whose mod is away is passed over in silence, since it may come back.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.nodes.animation.channels import Channel, split_path
from graftwood.nodes.animation.keyed import AnimationCall, AnimationTrack
from graftwood.scene.blame import problem_with
from graftwood.scene.callbacks import Callback
from graftwood.scene.fields import fresh
from graftwood.scene.node import Node, NodeNotFound
from graftwood.scene.placeholder import Placeholder
from graftwood.state.catalog import Catalog

if TYPE_CHECKING:
    from graftwood.nodes.animation.player import AnimationPlayer


def target_of(player: "AnimationPlayer", path: str) -> Node:
    node: Node = player.get_node(player.root_node).get_node(path)
    return node


def channel_for(
    player: "AnimationPlayer", path: str, track: AnimationTrack, catalog: Catalog
) -> Channel | None:
    where, what = split_path(path)
    node = target_of(player, where)
    return None if type(node) is Placeholder else Channel(track, node, what, catalog)


def callback_for(player: "AnimationPlayer", call: AnimationCall) -> Callback | None:
    node = target_of(player, call.node)
    if type(node) is Placeholder:
        return None
    if not callable(getattr(node, call.method, None)):
        advice = suggest(call.method, (name for name in dir(node) if name[0] != "_"))
        raise GraftwoodError(
            f'"{node._name_}" has no such method.{advice or " Define it in its class."}'
        )
    return Callback(node, call.method, fresh(tuple(call.args)))


def fault_in(
    player: "AnimationPlayer", name: str, part: str | AnimationCall, error: GraftwoodError
) -> Problem:
    """About a track, by its path, or a call. A missing node may have been freed in play, or be
    made in play, so that is only a warning."""
    if isinstance(part, str):
        what, within = f'track "{part}"', ["tracks", part]
    else:
        what, within = f'call of "{part.method}"', ["calls"]
    message = f'animation "{name}", {what}: {error}'
    problem = problem_with(player, message, "animations", within=(name, *within))
    return replace(problem, warning=isinstance(error, NodeNotFound))


def absence(player: "AnimationPlayer", error: GraftwoodError) -> Problem:
    """The animation to play is not there. Its mod may only be away."""
    return replace(problem_with(player, str(error), "autoplay"), warning=True)


def faults_of(player: "AnimationPlayer", catalog: Catalog) -> Iterator[Problem]:
    """All that playing every animation would report, but for paths that may leave the scene."""
    try:
        if player.autoplay:
            player._find_(player.autoplay)
    except GraftwoodError as error:
        yield absence(player, error)
    for name, animation in player.animations.items():
        parts: list[str | AnimationCall] = [*animation.tracks, *animation.calls]
        for part in parts:
            try:
                if isinstance(part, str):
                    channel_for(player, part, animation.tracks[part], catalog)
                else:
                    callback_for(player, part)
            except GraftwoodError as error:
                path = part if isinstance(part, str) else part.node
                may_leave = path.startswith(("..", "/")) or player.root_node != ".."
                if not (may_leave and isinstance(error, NodeNotFound)):
                    yield fault_in(player, name, part, error)
