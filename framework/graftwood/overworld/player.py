"""The body that actors notice."""

from graftwood.overworld.body import Body


class Player(Body):
    """What enemies chase. A game's hero is a subclass that reads the input in `_process`.

    - `concealed`: actors in range go on with their default behaviour, as when it is underground.
    - `shielded`: for mods to read when it is touched or shot.
    - `invulnerable`: the frames for which it is neither noticed nor touched.
    """

    concealed: bool = False
    shielded: bool = False
    invulnerable: int = 0

    def _advance_(self, dt: float) -> None:
        super()._advance_(dt)
        if self.invulnerable > 0:
            self.invulnerable -= 1
