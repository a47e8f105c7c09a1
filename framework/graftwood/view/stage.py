"""Turn a game's tree into a list of draws. Nothing here needs GL."""

from typing import TYPE_CHECKING

import numpy as np

from graftwood.drawing.marks import Marks
from graftwood.drawing.pictures import Pictures
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.camera import Camera2D, current_camera
from graftwood.nodes.canvas_layer import CanvasLayer
from graftwood.scene.tree import SceneTree
from graftwood.view.clipping import ClippingReader
from graftwood.view.draws import Draw, Scenery
from graftwood.view.layer import DrawLayer
from graftwood.view.letterbox import Letterbox
from graftwood.view.lighting import Lighting, has_light
from graftwood.view.members import members

if TYPE_CHECKING:
    from graftwood.game import Game


class Stage:
    """Follows one game from frame to frame, and reads only what changed."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.forget_pictures()

    def forget_pictures(self) -> None:
        """Number the pictures anew, which drops those that nothing shows any more."""
        self.pictures = Pictures(self.game)
        self._version = self.game.assets.version
        self._marks = Marks()

    def draws(self, box: Letterbox) -> list[Draw]:
        tree = runtime_of(self.game).tree
        if self._version != self.game.assets.version:
            self.forget_pictures()
        marks = self._marks
        if marks is not tree.services.get(Marks):  # a new epoch: trust nothing
            self._reader = ClippingReader(self.pictures)
            self.layers: dict[CanvasLayer | None, DrawLayer] = {}
            self._plan: object = None
        self._marks = tree.services[Marks] = Marks()  # a `_draw` may ask for the next redraw

        with np.errstate(all="ignore"):  # a node at NaN or infinity is simply not seen
            if self._plan is not tree.index:
                self._plan = tree.index
                self._reshape(tree)
            self._reader.follow(marks)
            view = (box.left, box.top, box.left + box.width, box.top + box.height)
            screen, draws = box.transform, []
            for node, layer in self.layers.items():
                layer.update(marks)
                to_window, scenery = screen if node else self._world(tree, screen), None
                if self._has_light:
                    scenery = Lighting(tree, layer, self._reader, to_window).scenery(view)
                if scenery is None and layer.is_shaded:
                    scenery = Scenery(to_window)
                own = layer.draws(to_window, view)
                if scenery:
                    scenery = scenery._replace(draws=own)
                draws += [draw._replace(scenery=scenery) for draw in own] if scenery else own
        self._reader.report()
        return draws

    def _world(self, tree: SceneTree, screen: Transform) -> Transform:
        camera = current_camera(tree) if self._has_camera else None
        if camera is None:
            return screen
        try:
            a, b, c, d, x, y = camera._transform_().then(screen)
            # Whole pixels, so that what stands still does not shimmer as the camera glides.
            world = Transform(a, b, c, d, round(x), round(y))
        except Exception as error:
            self._reader.wrong(camera, "view", error)
            return screen
        self._reader.clear_problem(camera, "view")
        return world

    def _reshape(self, tree: SceneTree) -> None:
        found, self._has_light = members(tree), has_light(tree)
        self._has_camera = bool(tree.index.of_type(Camera2D))
        depths = {node: self._depth(node) if node else 0 for node in found}
        known, self.layers = self.layers, {}
        for node in sorted(found, key=depths.__getitem__):
            layer = self.layers[node] = known.get(node) or DrawLayer(self._reader)
            layer.reshape(found[node])

    def _depth(self, node: CanvasLayer) -> float:
        if isinstance(node.layer, int | float):
            self._reader.clear_problem(node, "layer")
            return node.layer
        self._reader.wrong(node, "layer", f'"layer" must be a number, not {node.layer!r:.40}.')
        return 1
