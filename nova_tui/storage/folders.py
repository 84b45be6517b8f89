"""Where saves, content and settings live."""

import os
from contextlib import suppress
from pathlib import Path

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import immutable
from nova_tui.core.text import slug
from nova_tui.storage.file_names import check_name, check_path, numbered_names

SUFFIX = ".jsonl"
EXAMPLE = "example"

_PACKAGE = Path(__file__).resolve().parent.parent
#: A wheel carries `content/` inside the package; a checkout has it beside the package.
_IN_CHECKOUT = not (_PACKAGE / "content").is_dir()
_SHIPPED = _PACKAGE.parent if _IN_CHECKOUT else _PACKAGE

BUILT_IN_CONTENT = _SHIPPED / "content"
EXAMPLE_SAVE = _SHIPPED / "saves" / f"{EXAMPLE}{SUFFIX}"


def user_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("nova-tui", appauthor=False)


@immutable
class Folders:
    saves: Path
    #: The GM's own content, laid over the built-in.
    content: Path

    @classmethod
    def locate(cls, saves: str | None = None, content: str | None = None) -> "Folders":
        saves = saves or os.environ.get("NOVA_TUI_SAVES")
        content = content or os.environ.get("NOVA_TUI_CONTENT")
        return cls(
            _path(saves) if saves else (_SHIPPED if _IN_CHECKOUT else user_folder()) / "saves",
            _path(content) if content else user_folder() / "content",
        )

    def save(self, name: str) -> Path:
        """The path of a save, given as a path or as a name in the saves folder."""
        path = _path(name)
        is_path = "/" in name or os.sep in name
        try:
            check_path(path)
            if not is_path:
                # To Windows, `a:b` is a path on drive A.
                check_name(name)
        except OSError as error:
            raise Refusal(f"{name}: {error.strerror}") from None
        if is_path or os.path.isfile(path):
            return path
        if os.path.isfile(self.saves / name):
            return self.saves / name
        path = self.saves / (name.removesuffix(SUFFIX) + SUFFIX)
        return EXAMPLE_SAVE if path.stem == EXAMPLE and not os.path.exists(path) else path

    def new_save(self, title: str) -> Path:
        names = numbered_names(slug(title)[:60] or "combat")
        return next(path for name in names if not os.path.exists(path := self.save(f"{name}{SUFFIX}")))

    def list_saves(self) -> list[Path]:
        """The GM's own saves, the last played first."""
        played = {}
        for path in self.saves.glob(f"*{SUFFIX}"):
            # Another program may remove a file while we look.
            with suppress(OSError):
                if path.is_file() and path != EXAMPLE_SAVE:
                    played[path] = path.stat().st_mtime_ns
        return sorted(played, key=played.__getitem__, reverse=True)


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))
