"""The command language: `verb word… key=value… flag… [!]`."""

import re
from collections.abc import Iterable

from attrs import field

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve, immutable
from nova_tui.core.text import clean, quoted, slug

Pairs = tuple[tuple[str, str], ...]

#: Verbs that take the rest of the line as one piece of text.
PROSE_VERBS = frozenset({"note", "tell", "change", "title"})

_TOKEN = re.compile(
    r"""\s*(?:(?P<key>[^\s="“”]+)\s*=\s*)?
        (?:"(?P<straight>(?:[^"\\]|\\.)*)"|[“„](?P<curly>[^“”]*)[”“]|(?P<bare>[^\s"“”„]+))""",
    re.VERBOSE,
)
_LOOSE_COMMA = re.compile(r"""\s*+,\s*+(?:"([^"\\]+)"|([^\s"“”„=]*+)(?![^\s]*=))""")
_NEEDS_QUOTES = re.compile(r"""[\s"“”„=!#]|^,|,$|^$""")


@immutable
class Command:
    verb: str
    words: tuple[str, ...] = ()
    options: Pairs = ()
    force: bool = False
    #: Whether the last word was typed after a `key=value`, where it cannot be the end of a name.
    ends_in_word: bool = field(default=False, eq=False)

    def with_options(self, options: Iterable[tuple[str, str]]) -> "Command":
        return evolve(self, options=(*self.options, *options))

    def toggled(self, flag: str) -> "Command":
        words = self.words[::-1]
        if flag in words:
            index = words.index(flag)
            return evolve(self, words=(words[:index] + words[index + 1 :])[::-1])
        return evolve(self, words=(*self.words, flag))

    def forced(self, force: bool = True) -> "Command":
        return evolve(self, force=force)

    def __str__(self) -> str:
        if self.verb in PROSE_VERBS:
            return " ".join((self.verb, *self.words))
        options = (f"{key}={_quote(value)}" for key, value in self.options)
        words = list(map(_quote, self.words))
        last = [words.pop()] if self.ends_in_word and words else []
        return " ".join((self.verb, *words, *options, *last, *(("!",) if self.force else ())))


def parse(line: str) -> Command | None:
    """The command on a line, or None for a blank line or a comment."""
    limits.within(line, limits.LINE_LENGTH, "the line")
    line = clean(line).strip()
    if not line or line.startswith("#"):
        return None
    verb, *rest = line.split(None, 1)
    verb = verb.lower().removesuffix("!")
    if verb in PROSE_VERBS:
        return Command(verb, tuple(rest))
    force = line.endswith("!")
    tokens = _tokens(line.removesuffix("!").rstrip())
    if not tokens or tokens[0][0] is not None or _NEEDS_QUOTES.search(verb):
        raise Refusal(f"a command starts with a verb, and {quoted(line)} does not")
    words = tuple(value for key, value in tokens[1:] if key is None)
    options = tuple((key, value) for key, value in tokens[1:] if key is not None)
    return Command(tokens[0][1].lower(), words, options, force, bool(options) and tokens[-1][0] is None)


def command(line: str) -> Command:
    """The command on a line that must hold one."""
    parsed = parse(line)
    if parsed is None:
        raise Refusal("there is no command on that line")
    return parsed


def _tokens(line: str) -> list[tuple[str | None, str]]:
    tokens: list[tuple[str | None, str]] = []
    position = 0
    while position < len(line):
        match = _TOKEN.match(line, position)
        if not match:
            raise Refusal(f"a quotation mark is not closed at {quoted(line[position:].strip())}")
        position, key, value = match.end(), match["key"], match["bare"]
        if value is None:
            value = match["curly"] or re.sub(r'\\(["\\])', r"\1", match["straight"] or "")
        elif "=" in value:
            raise Refusal(f"{quoted(match[0].strip())} is not key=value: one side is missing")
        if key:
            value, position = _rest_of_list(line, value, position)
        tokens.append((key and _key(key), value))
        limits.within(tokens, limits.LIST_LENGTH, "the command", "words")
    return tokens


def _rest_of_list(line: str, value: str, position: int) -> tuple[str, int]:
    """Reads on past loose commas, so that `dice=2, 4, 1` and `powers=surge,"Cold Read"` are each one value."""
    while match := _LOOSE_COMMA.match(line, position - 1 if value.endswith(",") else position):
        if not (item := match[1] or match[2]):
            break
        value, position = f"{value.removesuffix(',')},{item}", match.end()
    return value, position


def _key(key: str) -> str:
    """The slug of an option's key. A dot survives, since `12.slash=h1` addresses one step of an amendment."""
    if not all(parts := [slug(part) for part in key.split(".")]):
        raise Refusal(f"{quoted(key)} cannot be the key of key=value")
    return ".".join(parts)


def _quote(word: str) -> str:
    if not _NEEDS_QUOTES.search(word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'
