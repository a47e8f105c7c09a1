"""Mods as the files that a zip holds."""

from graftwood.modding.sources.bundle import write_bundle


def mod(id, version="1.0.0", code="SPEED = 1", manifest="", at=None):
    at = f"{id}/" if at is None else at
    return {
        f"{at}mod.toml": f'id = "{id}"\nversion = "{version}"\n{manifest}'.encode(),
        f"{at}__init__.py": code.encode(),
    }


def bundle(path, *mods):
    path.write_bytes(write_bundle({name: data for each in mods for name, data in each.items()}))
    return path
