"""A prompt that a system brings itself: a list on the left, and its preview on the right."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from nova_tui.combat.preview import Preview
from nova_tui.core.questions import Choice
from nova_tui.core.syntax import Command
from nova_tui.ui.canvas.line import Line


class OwnPrompt(ABC):
    """Every method may raise Refusal. Nothing is then committed, and the prompt stays open."""

    title = ""
    highlight = 0
    over = False
    typing = False
    #: A command to open once the prompt is over, because somebody else has a question to answer.
    then: Command | None = None

    @property
    @abstractmethod
    def rows(self) -> Sequence[Choice]: ...

    @property
    @abstractmethod
    def preview(self) -> Preview: ...

    @property
    @abstractmethod
    def offered(self) -> set[str]:
        """The units whose keys mean something just now."""

    @property
    def listed(self) -> list[str]:
        return [row.value for row in self.rows]

    @abstractmethod
    def lead(self, index: int) -> Line:
        """What stands before a row."""

    @abstractmethod
    def hints(self) -> list[Line]:
        """The hints of the prompt's keys, starting with the key that goes ahead."""

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def point_at(self, handle: str) -> None: ...

    def choose(self, index: int) -> None:
        self.highlight = index
