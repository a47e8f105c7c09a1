"""Check `[formerly.fields]` of a manifest against the classes that the mod turns out to have."""

from collections.abc import Iterator
from dataclasses import replace

from graftwood.base.problems import Problem, suggest
from graftwood.modding.mod import Mod
from graftwood.scene.schema import declared_fields


def former_problems(mod: Mod) -> Iterator[Problem]:
    """Warnings, since the manifest and the code cannot be saved in the same moment."""
    for name, renames in mod._former_.items():
        cls = mod._types_.get(name)
        if cls is None or hasattr(cls, "__members__"):
            advice = suggest(name, mod._types_)
            slips = {f'"{name}" is no node class or dataclass of this mod.{advice}': "unknown-type"}
        else:
            fields = declared_fields(cls)
            slips = {
                f'{name} has no field "{new}". Write `new_name = "old_name"`.'
                f"{suggest(new, fields)}": "unknown-field"
                for new in renames.values()
                if new not in fields
            }
        for message, code in slips.items():
            yield replace(mod._edition_.manifest.problem(message, "formerly", code), warning=True)
