"""Who may come in, and who sits where. It is kept in a file, so that a seat lasts through a restart."""

import hashlib
import hmac
import json
import secrets
from contextlib import suppress
from pathlib import Path

from attrs import Factory, define
from cattrs import BaseValidationError, Converter

from nova_tui.core.errors import Refusal
from nova_tui.storage.writing import write_atomically
from nova_tui.web.addresses import DEFAULT_PORT

FILE_NAME = ".phones.json"
#: Without those that are mistaken for one another.
_CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 6
_KEY_BYTES = 16


def _new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(_CODE_LENGTH))


@define
class Seat:
    #: A hash of its phone's cookie, so that the file holds no cookie.
    device: str
    trusted: bool = False


@define
class Stored:
    #: The secret in the link.
    key: str = Factory(_new_key)
    code: str = Factory(_new_code)
    #: The address that the GM chose, if any, and the port last used.
    host: str = ""
    port: int = DEFAULT_PORT
    #: By the character's name, which is the same from one fight to the next.
    seats: dict[str, Seat] = Factory(dict)


class Seats:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        #: Why the file could not be read or written. The seats then last only as long as the program.
        self.fault = ""
        self.stored = self._read()

    def new_cookie(self) -> str:
        name = secrets.token_urlsafe(_KEY_BYTES)
        return f"{name}.{self._signature(name)}"

    def device(self, cookie: str) -> str:
        """Who a cookie belongs to, or "" if it lets nobody in. One with a seat outlasts a change of code."""
        name, _, signature = cookie.partition(".")
        device = hashlib.sha256(cookie.encode(errors="replace")).hexdigest()
        return device if _same(signature, self._signature(name)) or self.seat_of(device) else ""

    def is_key(self, text: str) -> bool:
        return _same(text, self.stored.key)

    def is_code(self, text: str) -> bool:
        return _same("".join(filter(str.isalnum, text)).upper(), self.stored.code)

    def seat_of(self, device: str) -> str:
        return next((name for name, seat in self.stored.seats.items() if seat.device == device), "")

    def is_taken(self, name: str) -> bool:
        return name in self.stored.seats

    def is_trusted(self, name: str) -> bool:
        return self.is_taken(name) and self.stored.seats[name].trusted

    def sit(self, device: str, name: str) -> None:
        if self.is_taken(name):
            raise Refusal(f"Someone has {name} already. The GM can free the seat.")
        self.stored.seats.pop(self.seat_of(device), None)
        self.stored.seats[name] = Seat(device)
        self.save()

    def free(self, name: str) -> None:
        self.stored.seats.pop(name, None)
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
            # It holds the link's secret, so it is made private before anything is written to it.
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)
        try:
            write_atomically(self._path, json.dumps(Converter().unstructure(self.stored), indent=1) + "\n")
        except Refusal as refusal:
            self.fault = f"Seats will not outlast this run: {refusal}"

    def _read(self) -> Stored:
        if self._path is None:
            return Stored()
        try:
            data = json.loads(self._path.read_bytes())
            stored = Converter().structure(data, Stored)
            has_secrets = "key" in data and len(stored.key) >= _KEY_BYTES and len(stored.code) == _CODE_LENGTH
            if not (has_secrets and 0 < stored.port < 2**16):
                raise ValueError("the link, the code or the port is not whole")
        except FileNotFoundError:
            return Stored()
        except (OSError, ValueError, TypeError, RecursionError, BaseValidationError):
            self.fault = f"{self._path} cannot be read, so the code is new and every seat is free"
            return Stored()
        return stored

    def _signature(self, name: str) -> str:
        return hmac.new(self.stored.key.encode(), name.encode(errors="replace"), "sha256").hexdigest()[:32]


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))
