"""One run of a reducer. A question with no answer unwinds it; the answer then starts a new run."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from attrs import field

from nova_tui.core import limits
from nova_tui.core.answers import Answers, FixedMenu, Queues, join, read_pick, split
from nova_tui.core.arguments import Arguments
from nova_tui.core.content import Content, Entry, missing
from nova_tui.core.dice import DiceRoll, Needed
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.events import Event
from nova_tui.core.history import Step
from nova_tui.core.immutable import EMPTY, evolve, immutable
from nova_tui.core.questions import NONE, Dice, Menu, Number, Pick, Q, Question, Subject, Text
from nova_tui.core.syntax import Command, Pairs
from nova_tui.core.text import clean, plural, slug, whole_number

S = TypeVar("S")


class Asked(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@immutable
class RunContext:
    """All that a run may draw on besides the state and the command."""

    content: Content
    #: On screen, optional questions are asked and computed sets may be edited.
    on_screen: bool = False
    #: None in a preview, which stops at the first roll.
    rng: Random | None = None
    #: This field and those below are set only when a strike or an amendment plays a step again.
    again: bool = False
    recorded: Pairs = ()
    blocks: Mapping[str, Any] = EMPTY
    spare: Queues = field(factory=Queues)
    #: Names that later steps coined, and a new unit or spot must leave free.
    reserved: Container[str] = ()
    #: The units' keys in the old line of history: after this step, and at its end. Each unit keeps its own.
    keys: Sequence[Mapping[str, str]] = ()
    #: Answers on the spot any Pick that the command does not, given the state and the Pick. The bot plays this way.
    chooser: Callable[[Any, Pick], tuple[str, ...]] | None = None


class Run(Generic[S]):
    """What a reducer works through: the state, the command's arguments, its questions and the events so far.

    Passing `words` to a question makes the answer an argument, which is stored among the command's words.
    """

    def __init__(self, state: S, apply: Callable[[S, Any], S], command: Command, context: RunContext) -> None:
        self.state = state
        self.args = Arguments(command)
        self.context = context
        self.events: list[Event] = []
        self.warnings: list[str] = []
        self.lapses: list[str] = []
        #: Lines for the preview alone, such as the ranges that a move changes. The step does not store them.
        self.remarks: list[LogLine] = []
        self._apply = apply
        self._command = command
        self._answers = Answers(self.args.options, Queues(context.recorded), context.spare)
        self._blocks: dict[str, Any] = {}
        #: Each answer so far: its key, its value, and whether the step must store it.
        self._given: list[tuple[str, str, bool]] = []
        self._arguments: set[str] = set()
        #: The key and the subject of each question so far, answered or not.
        self._put: list[tuple[str, Subject]] = []

    @property
    def content(self) -> Content:
        return self.context.content

    def emit(self, *events: Event) -> None:
        for event in events:
            self.state = self._apply(self.state, event)
            self.events.append(event)

    def warn(self, broken_rule: str) -> None:
        if broken_rule and broken_rule not in self.warnings:
            self.warnings.append(broken_rule)

    def mention_lapse(self, what_is_lost: str) -> None:
        """Notes a loss that the rules allow but that is seldom meant. The screen asks first; a script goes ahead."""
        if self.context.on_screen and what_is_lost not in self.lapses:
            self.lapses.append(what_is_lost)

    def pick(self, question: Pick, words: Sequence[str] | None = None, menu: Menu | None = None) -> tuple[str, ...]:
        menu = menu or FixedMenu(question)
        self._note(question)
        if words:
            found = read_pick(question, menu, words)
        else:
            read = partial(self._read_pick, question, menu)
            found = self._answers.find(question.key, read, partial(read, recorded=True)) or (
                self._default_pick(question, menu, words is not None)
            )
        values, warnings = found
        for warning in warnings:
            self.warn(warning)
        # A computed set is worked out afresh when its step is played again, unless the GM edited it.
        computed = question.ticked is not None and set(values) == set(question.ticked)
        if computed:
            values = question.ticked or ()
        if words is not None and not computed:
            self.args.say(*values or (NONE,))
        if not words:
            skipped = not values and not any(not choice.warning for choice in menu.choices())
            self._give(question.key, join(values), words, matters=not (computed or skipped))
        return values

    def choose(self, question: Pick, words: Sequence[str] | None = None, menu: Menu | None = None) -> str:
        """Asks for exactly one value, which cannot be declined."""
        values = self.pick(question, words, menu)
        if len(values) != 1:
            raise Refusal(f"{self.args.verb} needs one {question.key}: {question.prompt}")
        return values[0]

    def number(self, question: Number, words: Sequence[str] | None = None) -> int:
        def read(word: str) -> int:
            declined = question.optional and slug(word) == NONE
            return question.default if declined else whole_number(word, key, question.low, question.high)

        key = question.key
        self._note(question)
        value = read(words[0]) if words else self._answers.find(key, read)
        if value is None:
            self._must_ask(question)
            value = question.default
        if words is not None:
            self.args.say(value)
        if not words:
            self._give(key, str(value), words)
        return value

    def text(self, question: Text, words: Sequence[str] | None = None) -> str:
        self._note(question)
        value = " ".join(words) if words else self._answers.find(question.key, str)
        if value is None:
            self._must_ask(question)
        value = clean(value or "").strip()
        limits.within(value, limits.TEXT_LENGTH, question.key)
        if question.optional and value.lower() == NONE:
            value = ""
        if not value and not question.optional:
            raise Refusal(f"{question.key} cannot be empty")
        if words is not None and value:
            self.args.say(value)
        if not words:
            self._give(question.key, value or NONE, words)
        return value

    def skip(self, key: str) -> None:
        """Skips a question that no longer applies. Its answer is used up, so later answers of its key stay in step."""
        self._answers.typed.take(key)
        self._answers.recorded.take(key)
        self._give(key, NONE, None, matters=False)

    def roll(self, question: Dice, needed: Needed | None = None) -> tuple[int, ...]:
        """Asks for dice or rolls them. For dice that explode, `needed` says how many more follow the ones so far."""
        self._note(question)
        roll = DiceRoll(question, needed)
        dice = roll.known(self._answers, whole=not self.context.on_screen)
        while count := roll.needed(dice):
            if self.context.rng is None:
                raise Asked(evolve(self._numbered(question), count=count, rolled=dice))
            dice += tuple(self.context.rng.randint(1, question.sides) for _ in range(count))
        self._give(question.key, join(dice), None)
        return dice

    def coin(self, key: str, count: int, fresh: Callable[[list[str]], str], check: Callable[[str], str]) -> list[str]:
        """New names, such as handles, that the step keeps when it is played again.

        `fresh` makes one that is not in the list given nor in `context.reserved`. `check` resolves a typed
        or recorded one, and raises Refusal if it is not free.
        """

        def read(answer: str, exact: bool = True) -> list[str]:
            names = [check(word) for word in split(answer)]
            if len(set(names)) < len(names) or (exact and len(names) != count):
                raise Refusal(f"{key}= needs {plural(count, 'different name')}, with commas between")
            return names[:count]

        self.args.keys.append(key)
        names = self._answers.find(key, read, partial(read, exact=False)) or []
        while len(names) < count:
            names.append(fresh(names))
        self._give(key, join(names), None)
        return names

    def record(self, key: str, value: str) -> None:
        """Stores an answer that no question asked for, so that an exported script repeats it."""
        self._give(key, value, None)

    def find(self, kind: str, name: str) -> Entry | None:
        """A content entry, which the step keeps so that playing it again needs no file."""
        key = f"{kind}/{slug(name)}"
        if key in self.context.blocks:
            table = self.context.blocks[key]
            entry = None if table is None else Entry(kind, name, table, "the save")
        else:
            entry = self.context.content.find(kind, name)
        self._blocks[key] = entry and entry.table
        return entry

    def entry(self, kind: str, name: str) -> Entry:
        entry = self.find(kind, name)
        if entry is None:
            raise self.missing(kind, name)
        return entry

    def missing(self, kind: str, name: str) -> Refusal:
        return missing(self.context.content, kind, name)

    @contextmanager
    def playing(self, command: Command) -> Iterator[None]:
        """Lends the run to an inner command, as a cue does. Its questions are answered and stored as the outer one's.

        If answers changed the inner command's own words or options, it is stored whole as `plays=`, and is replayed
        from that.
        """
        outer, arguments, warned = self.args, set(self._arguments), len(self.warnings)
        answers = outer.options.left()
        answered = {key for key, _ in answers}
        own = [pair for pair in command.options if pair[0] not in answered]
        self.args = Arguments(evolve(command, options=(*own, *answers)))
        self._answers.typed = outer.options = self.args.options
        try:
            yield
            self.args.finish()
            played = self.args.resolved().forced(command.force)
            if self._arguments != arguments or any(key in answered for key, _ in played.options):
                outer.keep("plays", played)
            if command.force:
                del self.warnings[warned:]
        finally:
            self.args = outer

    def step(self) -> Step:
        answers = [given for given in self._given if given[0] not in self._arguments]
        # Answers of one key are matched by position, so every answer up to the last one that matters is stored.
        last = {key: index for index, (key, _, matters) in enumerate(answers) if matters}
        kept = tuple((key, value) for index, (key, value, _) in enumerate(answers) if index <= last.get(key, -1))
        command = str(self.args.resolved())
        return Step(command, tuple(self.events), kept, self._blocks, tuple(self.warnings))

    def pinned(self, pending: str = "") -> Command:
        """The command with every answer so far written out, so that it runs the same way again."""
        asked = {key for key, _, _ in self._given} | {pending}
        typed = [pair for pair in self._command.options if pair[0] not in asked]
        unread = [pair for pair in self.args.options.left() if pair[0] in asked]
        given = [(key, value) for key, value, _ in self._given]
        return evolve(self._command, options=(*typed, *given, *unread))

    def _note(self, question: Question) -> None:
        self.args.keys.append(question.key)
        self._put.append((question.key, question.subject))

    def _numbered(self, question: Q) -> Q:
        """The question that was noted last, with the count that completes its id."""
        return evolve(question, repeat=self._put.count((question.key, question.subject)) - 1)

    def _give(self, key: str, value: str, words: Sequence[str] | None, matters: bool = True) -> None:
        self._given.append((key, value, matters))
        if words is not None:
            self._arguments.add(key)

    def _must_ask(self, question: Number | Text) -> None:
        if self.context.on_screen or not question.optional:
            raise Asked(self._numbered(question))

    def _read_pick(
        self, question: Pick, menu: Menu, answer: str, recorded: bool = False
    ) -> tuple[tuple[str, ...], list[str]]:
        values, warnings = read_pick(question, menu, split(answer))
        if recorded and warnings and not self._command.force:
            raise Refusal(warnings[0])
        return values, warnings

    def _default_pick(self, question: Pick, menu: Menu, argument: bool) -> tuple[tuple[str, ...], list[str]]:
        if question.ticked is not None and (self.context.again or not self.context.on_screen):
            return question.ticked, []
        question = self._numbered(question)
        if self.context.chooser:
            return self.context.chooser(self.state, evolve(question, choices=tuple(menu.choices()))), []
        choices = sorted(menu.choices(), key=lambda choice: bool(choice.warning))
        legal = tuple(choice.value for choice in choices if not (choice.warning or choice.never_default))
        asked = Asked(evolve(question, choices=tuple(choices)))
        if self.context.on_screen and any(choice.never_default and not choice.warning for choice in choices):
            raise asked
        if question.ticked is not None:
            if legal or (choices and argument):
                raise asked
            return question.ticked, []
        if not legal and argument and choices and not question.optional:
            # Every choice breaks a rule. Ask anyway, since the GM may overrule and skipping would waste the command.
            raise asked
        if not legal or (question.optional and not self.context.on_screen):
            return (), []
        if question.optional or not question.automatic:
            raise asked
        if question.repeats and len(legal) == 1:
            return legal * question.most, []
        if question.repeats or len(legal) > question.most:
            raise asked
        return legal, []
