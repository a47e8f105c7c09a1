"""One mod's files as they were at one time."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cached_property

from graftwood.base.problems import Problem
from graftwood.modding.sources.files import Files
from graftwood.modding.sources.manifest import Manifest
from graftwood.scenefile.library import SceneFile
from graftwood.scenefile.patches import PATCH_FILE, Patch

_MEDIA = (
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".wav", ".ogg", ".mp3", ".flac"),
    *(".ttf", ".otf", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".aseprite", ".ase", ".md"),
    ".po",
)


def scene_files(files: Files, folder: str, prefix: str) -> dict[str, SceneFile]:
    return {
        prefix + path[len(folder) : -len(".toml")]: SceneFile(data, files.locate(path))
        for path, data in files.items()
        if path.casefold().startswith(folder) and path.casefold().endswith(".toml")
    }


@dataclass(frozen=True, eq=False)
class Edition:
    """One mod's files at one time, with a sound manifest and patch."""

    files: Files
    manifest: Manifest
    patch: Patch
    _digests: dict[frozenset[str], str] = field(default_factory=dict, repr=False)

    @cached_property
    def scenes(self) -> dict[str, SceneFile]:
        return scene_files(self.files, "scenes/", f"{self.manifest.id}:")

    @cached_property
    def has_extras(self) -> bool:
        """Whether it brings scenes, a patch, autoloads, input or formats. Most mods bring none."""
        patch, manifest = self.patch, self.manifest
        changes = (patch.scenes, patch.defaults, patch.settings, patch.assets)
        return any((*changes, self.scenes, manifest.autoload, manifest.input, manifest.formats))

    @cached_property
    def content_hash(self) -> int:
        """Of all its files but tests, wherever they lie. It holds within this process."""
        return hash(tuple(each for each in self.files.items() if not each[0].startswith("tests/")))

    def code_digest(self, formats: frozenset[str]) -> str:
        """Of what importing the mod may depend on: all but assets, scenes, the patch and tests.

        `formats` are the endings of assets besides the usual media.
        """
        if formats not in self._digests:
            self._digests[formats] = self._digest((*_MEDIA, *formats))
        return self._digests[formats]

    def _digest(self, assets: tuple[str, ...]) -> str:
        digest = hashlib.sha256(os.fsencode(self.files.root))
        for path, data in self.files.items():
            name = path.casefold()
            is_scene = name.startswith("scenes/") and name.endswith(".toml")
            if not (
                is_scene or name.endswith(assets) or name == PATCH_FILE or name.startswith("tests/")
            ):
                digest.update(os.fsencode(f"{path}\0{len(data)}\0") + data)
        return digest.hexdigest()


@dataclass(frozen=True)
class Broken:
    """Something at `root` that should be a mod. A mod that ran from there runs on."""

    root: str
    problem: Problem
