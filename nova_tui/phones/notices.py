"""The words in which a phone is told what became of its player's proposal. `{}` is its label, or a name."""

DOES_NOT_FIT = "That answer does not fit. Try another, or ask the GM."
FELL = "{} is down."
DECLINED = "The GM declined: {}."
CHANGED = "The fight has changed, and {} with it. Look again."
RETURNED = "The fight has changed, so {} was not done. Look again, and send it anew."
OFF = "The fight has moved on, so {} is off: {}."
#: Stands in for a refusal in the GM's words, which may hold a secret.
NOT_POSSIBLE = "{} cannot be done just now. Ask the GM."
NOT_DONE = "{} was not done."
GM_LEFT = "The GM has moved on, so {} was not done."
GM_ANSWERS = "The GM answers for you: {}."
CALLED_OFF = "{} is off: what led to it did not happen."
