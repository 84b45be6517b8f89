"""Stat blocks and Spark sheets. Each is copied into the event that adds its unit, so saves need no content."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, cast

from attrs import field

from nova_tui.core.events import Paragraphs
from nova_tui.core.immutable import immutable
from nova_tui.core.text import slug
from nova_tui.systems.nova.bands import BANDS as BANDS
from nova_tui.systems.nova.bands import Band as Band
from nova_tui.systems.nova.effects.model import Effect as Effect
from nova_tui.systems.nova.effects.model import EffectLine
from nova_tui.systems.nova.effects.words import Trigger
from nova_tui.systems.nova.enemy_keywords import KEYWORDS, KeywordKind

ATTRIBUTES = ("sun", "moon", "shade")
#: An encounter cannot know the squad, so it may leave the choice of an escort to the GM.
ANY_SPARK = "true"


#: An ally fights for the squad, and an object is a thing that either side may attack.
Side = Literal["enemy", "ally", "object"]
SIDES: dict[str, Side] = {"enemy": "enemy", "ally": "ally", "object": "object"}


@immutable
class Keyword:
    """A keyword, or one of an Elite's Commands. `bonus` is the Command `+X Harm`."""

    kind: KeywordKind
    amount: int = 0
    who: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    note: str = ""

    @property
    def line(self) -> EffectLine:
        """The keyword as a line of the effect language. Only for a keyword that has effects."""
        return EffectLine(cast(Trigger, self.kind), self.effects, self.amount)

    def __str__(self) -> str:
        if self.effects:
            return str(self.line)
        if self.kind == "text":
            return self.note
        head = f"+{self.amount} Harm" if self.kind == "bonus" else self.kind.title()
        if self.kind in KEYWORDS and KEYWORDS[self.kind].takes in ("amount", "amount and whom"):
            head += f" {self.amount}"
        tail = self.note or ", ".join(self.who)
        return f"{head}: {tail}" if tail else head


@immutable
class Move:
    name: str
    effects: tuple[Effect, ...] = ()
    #: Release 1.0 read a list with commas as one move, and scripts for 1.0 still use that move's name.
    old_name: str = ""
    #: A script need not name a victim, since in release 1.0 this move's effects were only reminders.
    victim_optional: bool = False

    def __str__(self) -> str:
        return f"{self.name}: {', '.join(map(str, self.effects))}" if self.effects else self.name


@immutable
class Attack:
    harm: int
    range: Band = Band.CLOSE

    def __str__(self) -> str:
        return f"Harm {self.harm} {self.range}"


@immutable
class Follower:
    count: int
    enemy: str

    def __str__(self) -> str:
        return f"{self.count} {self.enemy}"


@immutable
class StatBlock:
    name: str
    #: None for an enemy that cannot be harmed.
    health: int | None = None
    attacks: tuple[Attack, ...] = ()
    keywords: tuple[Keyword, ...] = ()
    moves: tuple[Move, ...] = ()
    faction: str = ""
    variant: str = ""
    elite: bool = False
    followers: tuple[Follower, ...] = ()
    lair: Paragraphs = ""
    commands: tuple[Keyword, ...] = ()
    notes: Paragraphs = ""
    #: The side on which the unit arrives. `Unit.kind` says which side it is on now.
    side: Side = "enemy"
    #: Whether Become gives the unit this block's Health, as it does if the Variant has a Health of its own.
    renews_health: bool = False

    @property
    def effects(self) -> list[Effect]:
        sources: tuple[Keyword | Move, ...] = (*self.keywords, *self.moves)
        return [effect for source in sources for effect in source.effects]

    @property
    def grants(self) -> list[Keyword]:
        """The keywords that affect other units while this one lives: Auras, and those that name allies."""
        return [keyword for keyword in self.keywords + self.commands if keyword.who or keyword.kind == "aura"]

    @property
    def outlives_death(self) -> bool:
        """Whether the unit's Expire may make it Become another form."""
        effects = (effect for keyword in self.having("expire") for effect in keyword.effects)
        return any(
            effect.kind == "become" and slug(effect.detail) != slug(self.variant or self.name) for effect in effects
        )

    def having(self, kind: KeywordKind) -> list[Keyword]:
        return [keyword for keyword in self.keywords + self.commands if keyword.kind == kind]


@immutable
class Ability:
    id: str
    name: str
    kind: Literal["passive", "power", "supernova"]
    #: The id of the function that carries the ability out, such as `pyre/dash`; or `effects`, or `manual`.
    behaviour: str
    #: May hold `{range}` and `{NUMBER}`, which show as their final values. If empty, it is worded from `lines`.
    text: Paragraphs = ""
    #: Each number's formula: a sum of digits, Attributes and `fuel`, such as `sun+moon`.
    numbers: Mapping[str, str] = field(factory=dict)
    #: With no printed range a Power stops at Far (R8).
    range: Band = Band.FAR
    nearest: Band = Band.CLOSE
    #: For the `effects` behaviour: whom an effect with no aim is for.
    aim: str = ""
    #: Only saves of 1.0 and 1.1 have tags. There, `tags` and `numbers` take the place of `lines`.
    tags: tuple[str, ...] = ()
    lines: tuple[EffectLine, ...] = ()


@immutable
class Mod:
    id: str
    name: str
    slot: Literal["persistent", "power"]
    text: Paragraphs = ""
    #: The ability that the mod is made for, or installed on. With none, `adds` goes to the Spark's own figures.
    ability: str = ""
    adds: Mapping[str, int] = field(factory=dict)
    sets: Mapping[str, str] = field(factory=dict)
    #: The Attribute that replaces the one that the mod's Power names.
    uses: str = ""
    #: For a mod with code of its own: the code's registered id, and the mod's one number.
    behaviour: str = ""
    amount: int = 0
    #: The variations that the mod offers, and the one chosen, such as `frail` in `evolved:frail`.
    choices: tuple[str, ...] = ()
    choice: str = ""
    lines: tuple[EffectLine, ...] = ()


@immutable
class Sheet:
    class_name: str
    abilities: tuple[Ability, ...]
    #: The mods that are installed.
    mods: tuple[Mod, ...] = ()
    pilot: str = ""
    pronouns: str = ""

    @property
    def powers(self) -> list[Ability]:
        return [ability for ability in self.abilities if ability.kind == "power"]

    def bearer(self, mod: Mod) -> Ability:
        """The ability that a mod is on. A mod on the Spark acts as a passive of its own."""
        return self.ability(mod.ability) or Ability(mod.id, mod.name, "passive", mod.behaviour)

    def ability(self, ability_id: str) -> Ability | None:
        return next((ability for ability in self.abilities if ability.id == ability_id), None)


@immutable
class Arrival:
    """Units of one kind, and where they come in as seen from the squad."""

    block: StatBlock
    count: int = 1
    band: Band = Band.NEAR
    behind: bool = False
    spot: str = ""
    hidden: bool = False
    #: A reskin: the units' name, in place of the stat block's.
    name: str = ""
    alias: str = ""
    #: A handle for each unit. If empty, handles are made up.
    ids: tuple[str, ...] = ()
    #: The Spark that the units go with, or `ANY_SPARK`.
    escort: str = ""


@immutable
class Wave:
    name: str
    arrivals: tuple[Arrival, ...]
    #: The id of the cue that says when the wave is due.
    cue: str = ""

    @property
    def who(self) -> str:
        counts: Counter[str] = Counter()
        for arrival in self.arrivals:
            counts[arrival.name or arrival.block.name] += arrival.count
        return ", ".join(f"{count} {name}" for name, count in counts.items())


@immutable
class MissionContext:
    """What a fight needs to know of the mission that it belongs to."""

    name: str = ""
    pool: int = 0
    #: Enemy Health met in the mission's earlier fights.
    spent: int = 0
    #: The Themes' Moves, offered as consequences and as meaningful changes.
    moves: tuple[str, ...] = ()
