"""Faults in every scene, whether or not the game has come to it."""

from collections.abc import Iterator
from contextlib import suppress

from graftwood.base.problems import GraftwoodError
from graftwood.game import Game
from graftwood.modding.shelf import Edition
from graftwood.scene.blueprint import ROOT
from graftwood.scene.names import mod_of
from graftwood.scenefile.document import Document, parse_scene
from graftwood.scenefile.keys import blueprint_problems
from graftwood.toolkit.check.finding import Finding


def scene_findings(game: Game, scenes: list[str], idle: list[Edition]) -> Iterator[Finding]:
    """The scenes of `idle` mods, which are not running, can only be parsed."""
    library = game._scenes.library
    for name in scenes:
        yield from map(Finding, blueprint_problems(game._tree.catalog, library.blueprint(name)))
        with suppress(GraftwoodError), game._tree.faults.running:
            game.instantiate(name)  # for what only making its nodes shows, such as paths
    yield from map(Finding, game.problems)
    for document in _documents(game, scenes):
        for entry in document.entries:
            if entry.instance and (found := library.find(entry.instance)) not in (
                None,
                entry.instance,
            ):
                message = f'"{entry.instance}" differs in case from the scene "{found}". Match it.'
                yield Finding(entry.place.problem(message, "instance"), warning=True)
    for edition in idle:
        for file in edition.scenes.values():
            try:
                parse_scene(*file, edition.manifest.id)
            except GraftwoodError as error:
                yield Finding(error.problem)


def entrances(game: Game, scenes: list[str]) -> list[str]:
    """The game's own scenes that a player may start in, but for the main one."""
    library = game._scenes.library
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
        if isinstance(document := game._scenes.library._parse(name), Document):
            yield document
    for mod in game.mods.values():
        yield from mod._edition.patch.scenes.values()
