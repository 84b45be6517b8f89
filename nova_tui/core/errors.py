"""Errors that are shown to the GM as they are, with no traceback."""


class Refusal(Exception):
    """Input that cannot be acted on. Nothing has changed, and the message names the cause.

    It may be given several causes. The first is its message, and `check` lists them all.
    """

    def __str__(self) -> str:
        return str(self.args[0]) if self.args else ""

    def at(self, place: str) -> "Refusal":
        return Refusal(*(f"{place}: {cause}" for cause in self.args))


class Objection(Refusal):
    """A rule or a loose end that the GM may overrule, by calling again with `force`."""


class Unknown(Refusal):
    """A name that matches nothing."""

    #: The message without the names that it suggests, if it suggests any.
    without_suggestions = ""


class Malformed(Refusal):
    """Text that does not read, such as a word in place of a number. No state of the fight would make it right."""

    def at(self, place: str) -> "Malformed":
        return Malformed(*super().at(place).args)


class RuleBug(Refusal):
    """A rule raised an error of its own. The fault is ours, and the combat goes on."""


class SaveError(Refusal):
    """A save cannot be read or written."""


class Damaged(SaveError):
    """One line of a save makes no sense. The lines before it are good."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line
