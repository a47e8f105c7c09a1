"""What the exporting process and PyInstaller's process tell each other, through files."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

_SPEC = "from graftwood.toolkit.export.freezing import freeze\n\nfreeze(SPECPATH)\n"
_START = "from graftwood.cli.program import main\n\nmain()\n"


@dataclass(frozen=True)
class Order:
    program: str
    packages: list[str]
    """Every distribution that may be carried."""
    whole: list[str]
    """Those that mods name, of which nothing is left out."""

    def write(self, work: Path) -> Path:
        """Returns the file to hand to PyInstaller."""
        (work / "order.json").write_text(json.dumps(asdict(self)))
        (work / "start.py").write_text(_START)
        (work / "game.spec").write_text(_SPEC)
        return work / "game.spec"

    @staticmethod
    def read(work: Path) -> "Order":
        return Order(**json.loads((work / "order.json").read_text()))

    @staticmethod
    def report_libraries(work: Path, libraries: list[str]) -> None:
        (work / "libraries.json").write_text(json.dumps(libraries))

    @staticmethod
    def libraries(work: Path) -> list[Path]:
        """The shared libraries that were carried, and are part of no package."""
        return list(map(Path, json.loads((work / "libraries.json").read_text())))
