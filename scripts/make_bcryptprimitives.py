"""Writes a stand-in for bcryptprimitives.dll to the path given.

Extensions written in Rust, such as the workbook reader, import `ProcessPrng` from it, and Wine 8 does not have it.
The stand-in holds no code: its one export forwards to an older function that also fills a buffer with random bytes.
"""

import struct
import sys
from pathlib import Path

DLL, FUNCTION, FORWARDED_TO = b"bcryptprimitives.dll\0", b"ProcessPrng\0", b"advapi32.SystemFunction036\0"
#: The headers take one page and the exports the next, in the file as in memory.
PAGE = 0x1000


def exports() -> bytes:
    """A directory, its tables of addresses, names and ordinals with one row each, and the strings."""
    addresses, names, ordinals, dll = PAGE + 40, PAGE + 44, PAGE + 48, PAGE + 50
    function = dll + len(DLL)
    forwarded_to = function + len(FUNCTION)
    directory = struct.pack("<12x7I", dll, 1, 1, 1, addresses, names, ordinals)
    return directory + struct.pack("<IIH", forwarded_to, function, 0) + DLL + FUNCTION + FORWARDED_TO


def headers() -> bytes:
    x86_64, is_a_dll, pe32_plus, console, relocatable, readable_data = 0x8664, 0x2022, 0x20B, 3, 0x140, 0x40000040
    dos = struct.pack("<2s58xI", b"MZ", 64)
    optional = b"".join(
        (
            struct.pack("<H22xQII", pe32_plus, 0x180000000, PAGE, PAGE),  # Base address and alignments.
            struct.pack("<H6xH6x", 6, 6),  # The oldest Windows that it runs on.
            struct.pack("<II4xHH36x", 2 * PAGE, PAGE, console, relocatable),  # Sizes of the image and the headers.
            struct.pack("<III120x", 16, PAGE, len(exports())),  # Sixteen directories, the first being the exports.
        )
    )
    file = struct.pack("<4sHH12xHH", b"PE", x86_64, 1, len(optional), is_a_dll)
    section = struct.pack("<8s4I12xI", b".edata", PAGE, PAGE, PAGE, PAGE, readable_data)
    return dos + file + optional + section


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(headers().ljust(PAGE, b"\0") + exports().ljust(PAGE, b"\0"))
