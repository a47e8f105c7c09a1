"""For authors of kits: node types and rules that other mods build on.

`graftwood.overworld` and `graftwood.tactics` are written on this and on `graftwood` alone. An
ordinary mod seldom needs it.
"""

from graftwood.base.annotations import signature_of
from graftwood.base.faults import explain
from graftwood.base.problems import suggest
from graftwood.base.typos import typo_of
from graftwood.drawing.colors import WHITE, to_rgba
from graftwood.kit.panels import InspectorPanel
from graftwood.kit.queries import (
    cached,
    current_camera,
    field_default,
    find_type,
    is_live,
    is_ready,
    load_sheet,
    nodes_of_type,
    set_quietly,
    tree_version,
)
from graftwood.kit.reporting import calling_mods, notice, report, report_exception, set_problems
from graftwood.kit.running import (
    as_frame,
    between_frames,
    checkpoint_if_outside,
    guarded,
    guarded_callback,
    has_failed,
    is_away,
    routine_age,
    routine_problem,
    routines_of,
    run_routine,
)
from graftwood.kit.trials import dry_run, hurry_routines
from graftwood.nodes.animation.sheets import Cel, Sheet, Track
from graftwood.scene.blame import problem_with
from graftwood.scene.clock import DT, FPS, to_frames
from graftwood.scene.fields import stored, watched
from graftwood.scene.names import mod_of, type_name
from graftwood.scene.routines import current_routine

__all__ = [
    "DT",
    "FPS",
    "WHITE",
    "Cel",
    "InspectorPanel",
    "Sheet",
    "Track",
    "as_frame",
    "between_frames",
    "cached",
    "calling_mods",
    "checkpoint_if_outside",
    "current_camera",
    "current_routine",
    "dry_run",
    "explain",
    "field_default",
    "find_type",
    "guarded",
    "guarded_callback",
    "has_failed",
    "hurry_routines",
    "is_away",
    "is_live",
    "is_ready",
    "load_sheet",
    "mod_of",
    "nodes_of_type",
    "notice",
    "problem_with",
    "report",
    "report_exception",
    "routine_age",
    "routine_problem",
    "routines_of",
    "run_routine",
    "set_problems",
    "set_quietly",
    "signature_of",
    "stored",
    "suggest",
    "to_frames",
    "to_rgba",
    "tree_version",
    "type_name",
    "typo_of",
    "watched",
]
