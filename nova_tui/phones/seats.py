"""The link and the code, who has which seat, and unread notices. They are kept in a file, to outlast a restart."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import Factory, define, field
from cattrs import BaseValidationError, Converter

from nova_tui.core.errors import Refusal
from nova_tui.phones.notices import LOST_TO_RESTART, NAME_TAKEN
from nova_tui.storage.writing import write_atomically

FILE_NAME = ".phones.json"
DEFAULT_PORT = 8642
#: The join code's characters, without those that are mistaken for one another.
_CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 6
_KEY_BYTES = 16
#: Past these, a phone's oldest notice is forgotten, and the notices of the phone that was told longest ago.
_MOST_NOTICES = 4
_MOST_PHONES_TOLD = 64


def _new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(_CODE_LENGTH))


@define(eq=False)
class Seat:
    #: A hash of its phone's cookie, so that the file holds no cookie.
    device: str
    trusted: bool = False
    #: The GM's handle of its character, by which the seat follows a change of name.
    handle: str = ""
    #: The label of its player's proposal, which a restart loses.
    under_way: str = ""
    #: Its character's name. The file has it as the seat's key.
    name: str = field(default="", init=False)


@define
class SeatsFile:
    #: The secret in the link.
    key: str = Factory(_new_key)
    code: str = Factory(_new_code)
    #: The address that the GM chose, if any, and the port last used.
    host: str = ""
    port: int = DEFAULT_PORT
    #: By the character's name, which is the same from one fight to the next.
    seats: dict[str, Seat] = Factory(dict)
    #: What each device has not yet read, the oldest first.
    notices: dict[str, list[str]] = Factory(dict)


class Seats:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        #: Why the file could not be read or written. The seats then last only as long as the program.
        self.fault = ""
        #: False while the GM has closed the phones, when no player can be asked anything.
        self.are_open = True
        self.stored = self._read()
        #: Saves a change that comes with every tap. The app delays this save, so that no tap waits for the disk.
        self.save_soon: Callable[[], None] = self.save
        for name, seat in self.stored.seats.items():
            seat.name = name
            if seat.under_way:
                lost, seat.under_way = seat.under_way, ""
                self.tell(seat.device, LOST_TO_RESTART.format(lost))

    def new_cookie(self) -> str:
        name = secrets.token_urlsafe(_KEY_BYTES)
        return f"{name}.{self._signature(name)}"

    def device(self, cookie: str) -> str:
        """The device that a cookie stands for, or "" if it is invalid. A seated cookie outlasts a change of code."""
        name, _, signature = cookie.partition(".")
        device = hashlib.sha256(cookie.encode(errors="replace")).hexdigest()
        return device if _same(signature, self._signature(name)) or self.seat_of(device) else ""

    def is_key(self, text: str) -> bool:
        return _same(text, self.stored.key)

    def is_code(self, text: str) -> bool:
        return _same("".join(filter(str.isalnum, text)).upper(), self.stored.code)

    def seat_of(self, device: str) -> Seat | None:
        return next((seat for seat in self.stored.seats.values() if seat.device == device), None)

    def named(self, name: str) -> Seat | None:
        return self.stored.seats.get(name)

    def is_taken(self, name: str) -> bool:
        return name in self.stored.seats

    def is_trusted(self, name: str) -> bool:
        return self.is_taken(name) and self.stored.seats[name].trusted

    def sit(self, device: str, name: str, handle: str) -> None:
        """Gives the device a seat. A seat that is already taken changes phones, and keeps its trust."""
        if old := self.seat_of(device):
            del self.stored.seats[old.name]
        seat = self.stored.seats.setdefault(name, Seat(device, handle=handle))
        seat.device, seat.name = device, name
        self.save()

    def follow(self, handles: Mapping[str, str], are_renamed: bool) -> None:
        """Keeps each seat with its character, given the characters' handles by their names.

        Within a fight characters `are_renamed` and keep their handles. From one fight to the next the name comes first.
        """
        names = {handle: name for name, handle in handles.items()}
        seats = list(self.stored.seats.values())
        by_handle = [(names[seat.handle], seat) for seat in seats if seat.handle in names]
        by_name = [(seat.name, seat) for seat in seats if seat.name in handles]
        absent = [(seat.name, seat) for seat in seats]
        placed: dict[str, Seat] = {}
        for name, seat in (*by_handle, *by_name, *absent) if are_renamed else (*by_name, *by_handle, *absent):
            if seat not in placed.values():
                placed.setdefault(name, seat)
        for seat in seats:
            if seat not in placed.values():
                self.tell(seat.device, NAME_TAKEN.format(seat.name))
        self.stored.seats = placed
        for name, seat in placed.items():
            if (seat.name, seat.handle) != (name, handles.get(name, seat.handle)):
                seat.name, seat.handle = name, handles.get(name, seat.handle)
                self.save_soon()

    def tell(self, device: str, notice: str) -> None:
        notices = self.stored.notices
        earlier = (unread for unread in notices.pop(device, ()) if unread != notice)
        notices[device] = [*earlier, notice][-_MOST_NOTICES:]
        if len(notices) > _MOST_PHONES_TOLD:
            del notices[next(iter(notices))]
        self.save_soon()

    def notices(self, device: str) -> tuple[str, ...]:
        return tuple(self.stored.notices.get(device, ()))

    def forget(self, device: str, notices: Sequence[str]) -> None:
        if notices:
            if left := [notice for notice in self.stored.notices.pop(device, ()) if notice not in notices]:
                self.stored.notices[device] = left
            self.save_soon()

    def note_under_way(self, labels: Mapping[Seat, str]) -> None:
        for seat in self.stored.seats.values():
            if seat.under_way != labels.get(seat, ""):
                seat.under_way = labels.get(seat, "")
                self.save_soon()

    def free(self, name: str) -> None:
        # A proposal may still hold the seat, and must not go on by trust.
        self.stored.seats.pop(name).trusted = False
        self.save()

    def trust(self, name: str, trusted: bool) -> None:
        if not self.is_taken(name):
            raise Refusal(f"nobody has {name}'s seat yet")
        self.stored.seats[name].trusted = trusted
        self.save()

    def change_code(self) -> None:
        self.stored.key, self.stored.code = _new_key(), _new_code()
        self.save()

    def save(self) -> None:
        if self._path is None:
            return
        with suppress(OSError):
            # The file holds the link's secret, so it is made private before anything is written to it.
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)
        try:
            write_atomically(self._path, json.dumps(Converter().unstructure(self.stored), indent=1) + "\n")
        except Refusal as refusal:
            self.fault = f"Seats will not outlast this run: {refusal}"

    def _read(self) -> SeatsFile:
        if self._path is None:
            return SeatsFile()
        try:
            data = json.loads(self._path.read_bytes())
            stored = Converter().structure(data, SeatsFile)
            has_secrets = "key" in data and len(stored.key) >= _KEY_BYTES and len(stored.code) == _CODE_LENGTH
            if not (has_secrets and 0 < stored.port < 2**16):
                raise ValueError("the link, the code or the port is not whole")
        except FileNotFoundError:
            return SeatsFile()
        except (OSError, ValueError, TypeError, RecursionError, BaseValidationError):
            self.fault = f"{self._path} cannot be read, so the code is new and every seat is free"
            return SeatsFile()
        return stored

    def _signature(self, name: str) -> str:
        return hmac.new(self.stored.key.encode(), name.encode(errors="replace"), "sha256").hexdigest()[:32]


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))
