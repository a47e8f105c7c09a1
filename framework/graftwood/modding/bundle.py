"""Read a zip of mods, without unpacking it and without running any of it."""

import io
import zipfile

from graftwood.base import limits
from graftwood.base.files import check_size
from graftwood.base.problems import GraftwoodError
from graftwood.modding.files import Files, is_litter


def read_bundle(data: bytes, file: str) -> Files:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            check_size(sum(member.file_size for member in members), limits.MOD_BYTES, file)
            contents = {}
            for member in members:
                parts = member.filename.replace("\\", "/").split("/")
                if not any(map(is_litter, parts)):
                    contents["/".join(parts)] = archive.read(member)
    except zipfile.BadZipFile:
        raise GraftwoodError("this is not a whole zip file. Copy it again.", file=file) from None
    return Files(file, contents)
