"""Quitting the debugger at a breakpoint is no fault of the code that was stopped."""

import traceback

from graftwood.base.ownership import frame_owner

NOTICE = "You quit the debugger, so the rest of that call was skipped"


def was_quit(error: BaseException) -> bool:
    """Whether `error` is pdb's way out. If so, `breakpoint()` does nothing more in the mods that
    it passed through, until they are reloaded: else the next frame would stop there again."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    from_pdb = bool(frames) and frames[-1].f_globals.get("__name__") == "pdb"
    if not (type(error).__module__ == "bdb" or (from_pdb and isinstance(error, SystemExit))):
        return False
    stopped_in = [  # after a function's last line, it has left the traceback
        frame.f_locals["frame"]
        for frame in frames
        if frame.f_globals.get("__name__") == "bdb" and "frame" in frame.f_locals
    ]
    for frame in filter(frame_owner, frames + stopped_in):
        frame.f_builtins["breakpoint"] = pass_breakpoint
    return True


def pass_breakpoint(*args: object, **keywords: object) -> None:
    """Stands in for `breakpoint`."""
