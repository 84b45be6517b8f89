"""The words in which a phone is told what became of its player's proposal."""

DOES_NOT_FIT = "That answer does not fit. Try another, or ask the GM."


def fell(name: str) -> str:
    return f"{name} is down."


def declined(label: str) -> str:
    return f"The GM declined: {label}."


def changed(label: str) -> str:
    return f"The fight has changed, and {label} with it. Look again."


def returned(label: str) -> str:
    return f"The fight has changed, so {label} was not done. Look again, and send it anew."


def off(label: str, reason: str) -> str:
    return f"The fight has moved on, so {label} is off: {reason}."


def not_possible(label: str) -> str:
    """Stands in for a refusal in the GM's words, which may hold a secret."""
    return f"{label} cannot be done just now. Ask the GM."


def not_done(label: str) -> str:
    return f"{label} was not done."


def gm_left(label: str) -> str:
    return f"The GM has moved on, so {label} was not done."


def gm_answers(label: str) -> str:
    return f"The GM answers for you: {label}."


def called_off(label: str) -> str:
    return f"{label} is off: what led to it did not happen."
