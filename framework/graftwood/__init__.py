"""Graftwood: a Godot-style 2D scene framework whose mods hot-reload into the running game.

This module, `graftwood.ai`, `graftwood.kit`, `graftwood.overworld`, `graftwood.tactics` and
`graftwood.testing` are the public API. Other modules may change with any release.
"""

import importlib
from typing import TYPE_CHECKING

from graftwood.base.version import VERSION

__version__ = VERSION

_NAMES = {
    "base.problems": "GraftwoodError Problem",
    "drawing.batch": "Batch",
    "drawing.canvas": "Canvas",
    "drawing.colors": "Color",
    "drawing.marks": "drawn",
    "drawing.text": "measure_text",
    "game": "Game",
    "hooks.markers": "hookimpl hookspec",
    "modding.altering.marker": "around",
    "modding.mod": "Mod this_mod value_kind",
    "modding.sources.options": "Option",
    "nodes.animation.animated_sprite": "AnimatedSprite",
    "nodes.animation.keyed": "Animation AnimationCall AnimationTrack",
    "nodes.animation.particles": "Particles2D",
    "nodes.animation.player": "AnimationPlayer",
    "nodes.animation.sheets": "Clip",
    "nodes.animation.timer": "Timer",
    "nodes.animation.tween": "Tween",
    "nodes.audio": "AudioStreamPlayer AudioStreamPlayer2D",
    "nodes.camera": "Camera2D",
    "nodes.canvas_layer": "CanvasLayer",
    "nodes.lights": "CanvasModulate DirectionalLight2D LightOccluder2D PointLight2D",
    "nodes.marker": "Marker2D",
    "nodes.navigation.agent": "NavigationAgent2D",
    "nodes.navigation.flow": "FlowField",
    "nodes.navigation.grid": "AStarGrid2D",
    "nodes.navigation.region": "NavigationRegion2D",
    "nodes.node2d": "Node2D",
    "nodes.on_screen": "VisibleOnScreenNotifier2D",
    "nodes.parallax": "Parallax2D",
    "nodes.paths": "Path2D PathFollow2D",
    "nodes.pause": "PauseLock",
    "nodes.physics.character": "CharacterBody2D",
    "nodes.physics.contact": "Collision2D",
    "nodes.physics.objects": "Area2D CollisionObject2D StaticBody2D",
    "nodes.physics.queries": "RayCast2D intersect_point intersect_ray intersect_rect",
    "nodes.rigid.body": "RigidBody2D",
    "nodes.rigid.joints": "DampedSpringJoint2D Joint2D PinJoint2D",
    "nodes.shapes": "Circle2D Line2D Polygon2D Rectangle2D",
    "nodes.sprite": "Sprite",
    "nodes.swarm": "Column Swarm",
    "nodes.tilemap.layer": "TileMapLayer",
    "nodes.tilemap.model": "MapObject",
    "nodes.tilemap.tilemap": "TileMap",
    "nodes.tilemap.tiles": "TileData",
    "nodes.ui.button": "Button",
    "nodes.ui.choices": "CheckBox OptionButton",
    "nodes.ui.containers": "GridContainer HBoxContainer VBoxContainer",
    "nodes.ui.control": "Control",
    "nodes.ui.label": "Label",
    "nodes.ui.line_edit": "LineEdit",
    "nodes.ui.rich_text": "RichTextLabel",
    "nodes.ui.scroll": "ScrollContainer",
    "nodes.ui.slider": "HSlider",
    "nodes.ui.style": "StyleBox",
    "nodes.ui.tabs": "TabContainer",
    "nodes.ui.theme": "Theme",
    "nodes.ui.widgets": "ColorRect Panel PanelContainer ProgressBar TextureRect",
    "scene.buses": "AudioBuses",
    "scene.callbacks": "Callback",
    "scene.clock": "frames",
    "scene.fields": "transient",
    "scene.input": "InputEvent",
    "scene.node": "Node",
    "scene.placeholder": "Placeholder",
    "scene.routines": "Routine all_of any_of wait",
    "scene.signals": "Signal",
    "scene.steps": "Step",
    "scene.vector": "Vector2",
}
"""By module. Each is imported when it is first asked for, so a game starts with what it uses."""
_HOMES = {name: f"graftwood.{home}" for home, names in _NAMES.items() for name in names.split()}

if TYPE_CHECKING:  # the same, for editors
    from graftwood.base.problems import GraftwoodError, Problem
    from graftwood.drawing.batch import Batch
    from graftwood.drawing.canvas import Canvas
    from graftwood.drawing.colors import Color
    from graftwood.drawing.marks import drawn
    from graftwood.drawing.text import measure_text
    from graftwood.game import Game
    from graftwood.hooks.markers import hookimpl, hookspec
    from graftwood.modding.altering.marker import around
    from graftwood.modding.mod import Mod, this_mod, value_kind
    from graftwood.modding.sources.options import Option
    from graftwood.nodes.animation.animated_sprite import AnimatedSprite
    from graftwood.nodes.animation.keyed import Animation, AnimationCall, AnimationTrack
    from graftwood.nodes.animation.particles import Particles2D
    from graftwood.nodes.animation.player import AnimationPlayer
    from graftwood.nodes.animation.sheets import Clip
    from graftwood.nodes.animation.timer import Timer
    from graftwood.nodes.animation.tween import Tween
    from graftwood.nodes.audio import AudioStreamPlayer, AudioStreamPlayer2D
    from graftwood.nodes.camera import Camera2D
    from graftwood.nodes.canvas_layer import CanvasLayer
    from graftwood.nodes.lights import (
        CanvasModulate,
        DirectionalLight2D,
        LightOccluder2D,
        PointLight2D,
    )
    from graftwood.nodes.marker import Marker2D
    from graftwood.nodes.navigation.agent import NavigationAgent2D
    from graftwood.nodes.navigation.flow import FlowField
    from graftwood.nodes.navigation.grid import AStarGrid2D
    from graftwood.nodes.navigation.region import NavigationRegion2D
    from graftwood.nodes.node2d import Node2D
    from graftwood.nodes.on_screen import VisibleOnScreenNotifier2D
    from graftwood.nodes.parallax import Parallax2D
    from graftwood.nodes.paths import Path2D, PathFollow2D
    from graftwood.nodes.pause import PauseLock
    from graftwood.nodes.physics.character import CharacterBody2D
    from graftwood.nodes.physics.contact import Collision2D
    from graftwood.nodes.physics.objects import Area2D, CollisionObject2D, StaticBody2D
    from graftwood.nodes.physics.queries import (
        RayCast2D,
        intersect_point,
        intersect_ray,
        intersect_rect,
    )
    from graftwood.nodes.rigid.body import RigidBody2D
    from graftwood.nodes.rigid.joints import DampedSpringJoint2D, Joint2D, PinJoint2D
    from graftwood.nodes.shapes import Circle2D, Line2D, Polygon2D, Rectangle2D
    from graftwood.nodes.sprite import Sprite
    from graftwood.nodes.swarm import Column, Swarm
    from graftwood.nodes.tilemap.layer import TileMapLayer
    from graftwood.nodes.tilemap.model import MapObject
    from graftwood.nodes.tilemap.tilemap import TileMap
    from graftwood.nodes.tilemap.tiles import TileData
    from graftwood.nodes.ui.button import Button
    from graftwood.nodes.ui.choices import CheckBox, OptionButton
    from graftwood.nodes.ui.containers import GridContainer, HBoxContainer, VBoxContainer
    from graftwood.nodes.ui.control import Control
    from graftwood.nodes.ui.label import Label
    from graftwood.nodes.ui.line_edit import LineEdit
    from graftwood.nodes.ui.rich_text import RichTextLabel
    from graftwood.nodes.ui.scroll import ScrollContainer
    from graftwood.nodes.ui.slider import HSlider
    from graftwood.nodes.ui.style import StyleBox
    from graftwood.nodes.ui.tabs import TabContainer
    from graftwood.nodes.ui.theme import Theme
    from graftwood.nodes.ui.widgets import (
        ColorRect,
        Panel,
        PanelContainer,
        ProgressBar,
        TextureRect,
    )
    from graftwood.scene.buses import AudioBuses
    from graftwood.scene.callbacks import Callback
    from graftwood.scene.clock import frames
    from graftwood.scene.fields import transient
    from graftwood.scene.input import InputEvent
    from graftwood.scene.node import Node
    from graftwood.scene.placeholder import Placeholder
    from graftwood.scene.routines import Routine, all_of, any_of, wait
    from graftwood.scene.signals import Signal
    from graftwood.scene.steps import Step
    from graftwood.scene.vector import Vector2

    __all__ = [
        "AStarGrid2D",
        "AnimatedSprite",
        "Animation",
        "AnimationCall",
        "AnimationPlayer",
        "AnimationTrack",
        "Area2D",
        "AudioBuses",
        "AudioStreamPlayer",
        "AudioStreamPlayer2D",
        "Batch",
        "Button",
        "Callback",
        "Camera2D",
        "Canvas",
        "CanvasLayer",
        "CanvasModulate",
        "CharacterBody2D",
        "CheckBox",
        "Circle2D",
        "Clip",
        "Collision2D",
        "CollisionObject2D",
        "Color",
        "ColorRect",
        "Column",
        "Control",
        "DampedSpringJoint2D",
        "DirectionalLight2D",
        "FlowField",
        "Game",
        "GraftwoodError",
        "GridContainer",
        "HBoxContainer",
        "HSlider",
        "InputEvent",
        "Joint2D",
        "Label",
        "LightOccluder2D",
        "Line2D",
        "LineEdit",
        "MapObject",
        "Marker2D",
        "Mod",
        "NavigationAgent2D",
        "NavigationRegion2D",
        "Node",
        "Node2D",
        "Option",
        "OptionButton",
        "Panel",
        "PanelContainer",
        "Parallax2D",
        "Particles2D",
        "Path2D",
        "PathFollow2D",
        "PauseLock",
        "PinJoint2D",
        "Placeholder",
        "PointLight2D",
        "Polygon2D",
        "Problem",
        "ProgressBar",
        "RayCast2D",
        "Rectangle2D",
        "RichTextLabel",
        "RigidBody2D",
        "Routine",
        "ScrollContainer",
        "Signal",
        "Sprite",
        "StaticBody2D",
        "Step",
        "StyleBox",
        "Swarm",
        "TabContainer",
        "TextureRect",
        "Theme",
        "TileData",
        "TileMap",
        "TileMapLayer",
        "Timer",
        "Tween",
        "VBoxContainer",
        "Vector2",
        "VisibleOnScreenNotifier2D",
        "all_of",
        "any_of",
        "around",
        "drawn",
        "frames",
        "hookimpl",
        "hookspec",
        "intersect_point",
        "intersect_ray",
        "intersect_rect",
        "measure_text",
        "this_mod",
        "transient",
        "value_kind",
        "wait",
    ]
else:

    def __getattr__(name):
        if name == "__all__":  # whoever asks for the list may look in `vars` for what is on it
            globals().update({each: __getattr__(each) for each in _HOMES}, __all__=sorted(_HOMES))
        elif name in _HOMES:
            globals()[name] = getattr(importlib.import_module(_HOMES[name]), name)
        else:
            raise AttributeError(f"module 'graftwood' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *_HOMES})
