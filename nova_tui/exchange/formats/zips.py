"""Zip files, which workbooks and archives both are."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean
from nova_tui.exchange import limits


@contextmanager
def opened(data: bytes, if_damaged: str) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            # The other methods unpack all that there is, whatever size is asked for.
            if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in archive.infolist()):
                raise Refusal("it is compressed in an unusual way; zip it again in the ordinary one")
            yield archive
    except (Refusal, KeyboardInterrupt):
        raise
    # zipfile raises many kinds of error, and a panic in calamine, which is written in Rust, is no Exception.
    except BaseException as error:
        raise Refusal(f"{if_damaged} ({clean(str(error))[:100]})") from None


def read_parts(archive: ZipFile, names: Iterable[str], limit: int = limits.UNPACKED_BYTES) -> dict[str, bytes]:
    """Some files of a zip. Reading stops at the size that each declares, and fails if there was more."""
    sizes = {name: archive.getinfo(name).file_size for name in names}
    limits.check_unpacked(sum(sizes.values()), limit)
    return {name: archive.open(name).read(size + 1) for name, size in sizes.items()}
