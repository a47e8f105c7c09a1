"""Tell whoever calls `copy.deepcopy(node)` that it copies nothing."""

import copy
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from graftwood.base.faults import callers, problem_in
from graftwood.base.ownership import frame_owner
from graftwood.base.problems import log

if TYPE_CHECKING:
    from graftwood.scene.node import Node

_ADVICE = "copy.deepcopy(node) gives the very same node. Use node.duplicate() for a copy."


def warn_of_deepcopy(node: "Node") -> None:
    """Only for a mod's own call on a node. A list of nodes, when copied, rightly shares them."""
    frames = list(islice(callers(), 4))  # this, __deepcopy__, deepcopy and its caller
    if len(frames) == 4 and frames[2].f_code is copy.deepcopy.__code__ and frame_owner(frames[3]):
        problem = replace(problem_in(frames[3:], _ADVICE, "bad-call"), warning=True)
        if node._tree_:
            node._tree_.problems.add(problem)
        else:
            log.warning("%s", replace(problem, message=f"warning: {_ADVICE}"))
