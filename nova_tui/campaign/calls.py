"""One command of a campaign as it was typed, and the description of a verb that takes it."""

from collections.abc import Callable
from random import Random

from attrs import frozen

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import Campaign
from nova_tui.core.fields import Fields
from nova_tui.core.syntax import Command
from nova_tui.core.text import one_of


@frozen
class Call:
    file: CampaignFile
    command: Command
    rng: Random

    def word(self, index: int) -> str:
        return "".join(self.command.words[index : index + 1])

    def option(self, key: str) -> str:
        return Fields(dict(self.command.options)).text(key)

    def flag(self, index: int, *known: str) -> str:
        """The word at this index, if there is one. It must be one of the `known` words."""
        return self.word(index) and one_of(self.word(index), known, "word")

    def paragraphs(self, key: str, otherwise: str) -> str:
        """An option's text, or `otherwise` if it is not given. An option that is given blank clears the text."""
        options = dict(self.command.options)
        return Fields(options).paragraphs(key) if key in options else otherwise


@frozen
class CampaignVerb:
    #: The verb's usage, with the optional words in brackets.
    words: str
    keys: tuple[str, ...]
    help: str
    #: Runs the verb. It returns the changed campaign, or None if it has done its own writing.
    act: Callable[[Call, Campaign], Campaign | None]

    @property
    def usage(self) -> str:
        return " ".join((*self.words.split(), *(f"[{key}=]" for key in self.keys)))
