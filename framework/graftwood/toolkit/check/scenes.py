"""Faults in every scene, whether or not the game has come to it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.game import Game, runtime_of
from graftwood.modding.sources.edition import Edition
from graftwood.nodes.animation.player import AnimationPlayer
from graftwood.nodes.animation.targets import faults_of
from graftwood.scene.blueprint import ROOT
from graftwood.scene.names import mod_of
from graftwood.scenefile.building import Builder
from graftwood.scenefile.document import Document, parse_scene
from graftwood.toolkit.check.rules import from_rules


def scene_problems(game: Game, scenes: list[str], idle: list[Edition]) -> Iterator[Problem]:
    """The scenes of `idle` mods, which are not running, can only be parsed."""
    library = runtime_of(game).scenes.library
    for name in scenes:
        yield from Builder(runtime_of(game).tree.catalog, library.blueprint(name)).problems
        with suppress(GraftwoodError), runtime_of(game).faults.running:
            root = game.instantiate(name)  # which shows what reading cannot, such as wrong paths
            for player in root.find_children(AnimationPlayer):
                yield from faults_of(player, runtime_of(game).tree.catalog)
            yield from from_rules(
                game.hook._check_scene_(key=name, scene=root), library.files[name][1]
            )
    yield from game.problems
    for document in _documents(game, scenes):
        for entry in document.entries:
            found = library.find(entry.instance) if entry.instance else None
            if found and found != entry.instance and found.casefold() == entry.instance.casefold():
                message = f'"{entry.instance}" differs in case from the scene "{found}". Match it.'
                yield replace(entry.place.problem(message, "instance", "wrong-case"), warning=True)
    for edition in idle:
        for file in edition.scenes.values():
            try:
                parse_scene(*file, edition.manifest.id)
            except GraftwoodError as error:
                yield error.problem


def entrances(game: Game, scenes: list[str]) -> list[str]:
    """The game's own scenes that a player may start in, but for the main one."""
    library = runtime_of(game).scenes.library
    parts = {
        library.find(entry.instance)
        for document in _documents(game, scenes)
        for entry in document.entries
        if entry.instance
    }
    return [
        name
        for name in scenes
        if mod_of(name) is None
        and name not in (*parts, library.find(game.config.main_scene))
        and ROOT in library.blueprint(name).nodes
    ]


def _documents(game: Game, scenes: list[str]) -> Iterator[Document]:
    for name in scenes:
        if isinstance(document := runtime_of(game).scenes.library.parse(name), Document):
            yield document
    for mod in game.mods.values():
        yield from mod._edition_.patch.scenes.values()
