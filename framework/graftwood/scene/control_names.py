"""The names of keys, buttons and axes, and the actions that every game starts with."""

import string

AT = "at:"
"""Names a key by its position: "at:w" is the key that a US keyboard has W on."""

ROWS = {
    2: "1 2 3 4 5 6 7 8 9 0 minus equal",
    16: "q w e r t y u i o p bracketleft bracketright",
    30: "a s d f g h j k l semicolon apostrophe grave",
    43: "backslash z x c v b n m comma period slash",
}
"""The keys that layouts move about, as a US keyboard has them, by each row's first scan code."""

POSITIONS = {
    code: key for first, row in ROWS.items() for code, key in enumerate(row.split(), first)
}

DEFAULT_ACTIONS: dict[str, tuple[str, ...]] = {
    "left": ("left", "a", "pad:dpleft", "pad:leftx-"),
    "right": ("right", "d", "pad:dpright", "pad:leftx+"),
    "up": ("up", "w", "pad:dpup", "pad:lefty-"),
    "down": ("down", "s", "pad:dpdown", "pad:lefty+"),
    "accept": ("enter", "space", "pad:a"),
    "cancel": ("escape", "pad:b"),
    "click": ("mouse:left",),
}
WASD = {"up": "w", "left": "a", "down": "s", "right": "d"}
"""In its own direction each of these goes by position, since what matters is the cross."""

_KEYS = """left right up down space enter escape tab backspace delete insert home end pageup
pagedown shift ctrl alt"""
_PAD = """a b x y start back guide leftshoulder rightshoulder lefttrigger righttrigger leftstick
rightstick dpleft dpright dpup dpdown leftx- leftx+ lefty- lefty+ rightx- rightx+ righty- righty+"""
CONTROLS = frozenset(
    [
        *POSITIONS.values(),
        *(AT + key for key in POSITIONS.values()),
        *_KEYS.split(),
        *(f"f{number}" for number in range(1, 13)),
        *(f"num_{digit}" for digit in string.digits),
        *("mouse:left", "mouse:middle", "mouse:right", "wheel:up", "wheel:down"),
        *(f"pad:{name}" for name in _PAD.split()),
    ]
)

_SIGNS = "minus equal bracketleft bracketright semicolon apostrophe grave backslash comma period"
_WAYS = {"x-": "left", "x+": "right", "y-": "up", "y+": "down"}
_LABELS = {
    **dict(zip([*_SIGNS.split(), "slash"], "-=[];'`\\,./", strict=True)),
    **{f"page{way}": f"Page {way}" for way in ("up", "down")},
    **{f"pad:{button}": f"Pad {button.title()}" for button in _PAD.split()[:7]},
    **{f"pad:dp{way}": f"D-pad {way}" for way in _WAYS.values()},
    **{
        f"pad:{side}{part}": f"{side.title()} {words}"
        for side in ("left", "right")
        for part, words in [
            *((axis, f"stick {way}") for axis, way in _WAYS.items()),
            *(("shoulder", "shoulder"), ("trigger", "trigger"), ("stick", "stick press")),
        ]
    },
}


def label_of(control: str) -> str:
    name = control.removeprefix(AT)
    return _LABELS.get(name) or name.replace(":", " ").replace("_", " ").capitalize()


def names_of(key: str) -> tuple[str, str]:
    """A control's name and its position's. A key that a layout has moved is fed as "z@w"."""
    name, moved, place = key.partition("@")
    return (name, AT + place) if moved and ":" not in key else (key, AT + key)
