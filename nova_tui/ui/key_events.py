"""What the GM meant by a key, whichever terminal and keyboard layout sent it."""

from textual.events import Key

#: The word-editing keys of macOS, readline and Windows, by the names that our text inputs know.
_WORD_EDITING = {
    "alt+backspace": "ctrl+w",
    "ctrl+backspace": "ctrl+w",
    "alt+b": "ctrl+left",
    "alt+left": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+right": "ctrl+right",
    "alt+d": "ctrl+delete",
    "alt+delete": "ctrl+delete",
}
#: The kitty protocol reports a modifier that is still held, where other terminals send the plain key.
_PLAIN = {f"{held}+backspace": "backspace" for held in ("shift", "alt", "ctrl")}
#: The kitty protocol also reports these modifiers when they are pressed alone.
_MODIFIERS = {
    *(f"{side}_{key}" for side in ("left", "right") for key in ("shift", "control", "alt", "super", "hyper", "meta")),
    *("caps_lock", "num_lock", "scroll_lock", "iso_level3_shift", "iso_level5_shift"),
}
#: The kitty protocol names a Ctrl or Alt key by the layout's own letter: here Russian, Ukrainian, Greek and Hebrew.
_LATIN = str.maketrans(
    "йцукенгшщзфывапролдячсмитьі" + "ςερτυθιοπασδφγηξκλζχψωβνμ" + "קראטוןםפשדגכעיחלךזסבהנמצ",
    "qwertyuiopasdfghjklzxcvbnms" + "wertyuiopasdfghjklzxcvbnm" + "ertyuiopasdfghjklzxcvbnm",
)


def meant_keys(event: Key, typing: bool) -> list[Key]:
    """The keys that an event stands for. `escape+b` is Alt+B while text is being typed, and otherwise two keys."""
    *held, name = event.key.split("+")
    if name in _MODIFIERS:
        return []
    if held == ["escape"]:
        if not typing:
            return [Key("escape", None), Key(name, None)]
        held = ["alt"]
    if "ctrl" in held or "alt" in held:
        name = name.translate(_LATIN)
    key = "+".join((*held, name))
    key = _WORD_EDITING[key] if typing and key in _WORD_EDITING else _PLAIN.get(key, key)
    return [event if key == event.key else Key(key, None)]
