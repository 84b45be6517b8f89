"""Zip files, which workbooks and archives both are."""

from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from nova_tui.core.errors import Refusal
from nova_tui.exchange import limits

#: The first bytes of a zip file.
ZIP = b"PK\x03\x04"


def read_part(archive: ZipFile, name: str, limit: int = limits.UNPACKED_BYTES) -> bytes:
    """One file of a zip. Reading stops at the size that it declares, and fails if there was more."""
    part = archive.getinfo(name)
    limits.check_unpacked(part.file_size, limit)
    # The other methods unpack all that there is, whatever size is asked for.
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal("it is compressed in an unusual way; zip it again in the ordinary one")
    with archive.open(name) as file:
        return file.read(part.file_size + 1)
