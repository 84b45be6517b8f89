"""The colours: sun amber on dusk, the same by day, and one for poor light or poor screens."""

from functools import cached_property

from rich.style import Style
from textual.theme import Theme

#: Each role's colour in the dark, light and high-contrast themes.
_ROLES = {
    "background": ("#15121f", "#fbf6ec", "#000000"),
    "surface": ("#241f38", "#eee4d0", "#1c1c1c"),
    "text": ("#ece6d9", "#2a2338", "#ffffff"),
    "muted": ("#a198b8", "#5e5571", "#d8d8d8"),
    "faint": ("#574e78", "#b0a58f", "#a8a8a8"),
    "accent": ("#ffb53d", "#8f4a00", "#ffe000"),
    "harm": ("#ff7a7a", "#b81f2d", "#ff8c8c"),
    "heal": ("#7fd99a", "#186636", "#5cff8a"),
    "info": ("#6cc7f5", "#10629a", "#5ce1ff"),
    "badge": ("#cfa8ff", "#6d35b5", "#f0b0ff"),
    "warning": ("#f5d76e", "#735700", "#ffc65c"),
    "lit": ("#43301f", "#fbe0a8", "#463c00"),
    "chosen": ("#352d57", "#e1d9f3", "#002f7a"),
}
PALETTES = {
    name: {role: colours[index] for role, colours in _ROLES.items()}
    for index, name in enumerate(("dark", "light", "high-contrast"))
}

_ATTRIBUTES = ("bold", "italic", "underline", "reverse", "strike")
_COMPOUNDS = {
    "key": "accent bold",
    "chip": "background on-accent bold",
    "alarm": "background on-harm bold",
    "under-surface": "",
}
#: A QR code is pure black and white in any theme. A light cell has a light background, to fill the gap between rows.
_QR_STYLES = {"qr": ["#ffffff", "on #000000"], "qr-light": ["#ffffff", "on #ffffff"]}
#: What stands in for each colour that carries meaning, on a terminal with no colours.
_COLOURLESS = {"key": "bold", "chip": "reverse", "alarm": "reverse", "on-lit": "underline", "on-chosen": "reverse"}

#: For the ordinary widgets of the preparation screens; the colours come from the theme.
STYLESHEET = "Screen { background: $background; color: $foreground; }"


class Look:
    def __init__(self, theme: str = "dark", colour: bool = True) -> None:
        self.name = theme
        self.colour = colour
        #: Each role's colour, as `#rrggbb`.
        self.palette = PALETTES[theme]
        self._styles: dict[str, Style] = {}

    def style(self, words: str = "") -> Style:
        """The style for some words: roles (`harm`), backgrounds (`on-lit`), attributes (`bold`), `key`, `chip`,
        `alarm`.

        `under-surface` is a background that gives way to any other.
        """
        if words not in self._styles:
            self._styles[words] = Style.parse(" ".join(self._rich_words(words)) or "none")
        return self._styles[words]

    @cached_property
    def theme(self) -> Theme:
        colours = self.palette
        return Theme(
            name=f"nova-{self.name}",
            primary=colours["accent"],
            secondary=colours["badge"],
            accent=colours["info"],
            warning=colours["warning"],
            error=colours["harm"],
            success=colours["heal"],
            foreground=colours["text"],
            background=colours["background"],
            surface=colours["surface"],
            panel=colours["chosen"],
            dark=self.name != "light",
            variables={"border-blurred": colours["faint"], "footer-background": colours["surface"]},
        )

    def _rich_words(self, words: str) -> list[str]:
        if words in _QR_STYLES:
            return _QR_STYLES[words] if self.colour else []
        if not self.colour:
            return [word for word in (_COLOURLESS.get(word, word) for word in words.split()) if word in _ATTRIBUTES]
        base = "text on-surface" if "under-surface" in words else "text on-background"
        expanded = " ".join(_COMPOUNDS.get(word, word) for word in sorted(f"{base} {words}".split(), key=_is_chip))
        return [
            word
            if word in _ATTRIBUTES
            else ("on " if word.startswith("on-") else "") + self.palette[word.removeprefix("on-")]
            for word in expanded.split()
        ]


def _is_chip(word: str) -> bool:
    """Whether a style brings its own background, and would be unreadable on any other."""
    return word in ("chip", "alarm")
