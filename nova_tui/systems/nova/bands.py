"""The four bands of range."""

from enum import IntEnum

from nova_tui.core.text import one_of


class Band(IntEnum):
    CLOSE = 0
    NEAR = 1
    FAR = 2
    BEYOND = 3

    @property
    def id(self) -> str:
        return self.name.lower()

    def __str__(self) -> str:
        return self.name.title()


BANDS = {band.id: band for band in Band}


def read_band(word: str) -> Band:
    return BANDS[one_of(word, BANDS, "range")]
