"""Reading commands about things that the GM names: clocks, objectives and cues. Each goes by its name's slug."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from nova_tui.core import limits
from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.questions import NONE, Choice, Pick, Question, Text
from nova_tui.core.run import Asked, Run
from nova_tui.core.text import checked_name, clean, is_number, quoted, slug, unknown

#: The menu's choice of making a new one. No slug has a plus, so it cannot be taken for a name.
NEW = "+new"
HIDDEN = "hidden"


def usable_name(name: str) -> str:
    name = checked_name(name)
    if is_number(name) or slug(name) in (HIDDEN, NONE):
        raise Malformed(f"{quoted(name)} already means something in commands, so it cannot be a name")
    return name


def ask_name(run: Run[Any], words: Sequence[str], prompt: str) -> str:
    return usable_name(run.text(Text("name", prompt), words))


def find_id(words: Sequence[str], known: Collection[str], what: str) -> str:
    name = " ".join(words)
    if slug(name) not in known:
        raise unknown(what, name, known)
    return slug(name)


def check_limit(run: Run[Any], name: str, known: Collection[str], what: str) -> None:
    """Checks a new clock, objective or cue: warns if it replaces one of its name, and refuses if there are too many."""
    if slug(name) in known:
        run.warn(f"this replaces the {what} {quoted(name)}")
    elif len(known) >= limits.NAMED:
        raise Refusal(f"a combat holds at most {limits.NAMED} {what}s")


def is_bare(run: Run[Any]) -> bool:
    """Whether the command came from a key or the menu, and so asks for everything."""
    live = run.context.on_screen and not run.context.again
    return live and run.args.words in ([], [HIDDEN])


def choose_from_menu(run: Run[Any], key: str, prompt: str, choices: Iterable[Choice]) -> str:
    """Asks for a choice that is left out of the stored command, since it may only lead to more questions."""
    value = run.choose(Pick(key, prompt, tuple(choices), automatic=False), [])
    run.args.unsay()
    return value


def option(run: Run[Any], question: Question, ask: bool) -> str:
    """Reads the option `key=value`, asking for it only if `ask`. The caller stores the result with `args.keep`."""
    run.args.keys.append(question.key)
    value = run.args.options.take(question.key)
    if value is None and ask:
        raise Asked(question)
    if run.args.options.peek(question.key) is not None:
        raise Malformed(f"{question.key}= is given twice")
    value = clean(value or "").strip()
    limits.within(value, limits.TEXT_LENGTH, question.key)
    return "" if value.lower() == NONE else value
