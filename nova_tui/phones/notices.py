"""The notices that tell a phone what became of its player's proposal, character or seat."""

# Proposals. `{}` is the proposal's label.

DOES_NOT_FIT = "That answer does not fit. Try another, or ask the GM."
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
DONE = "Done: {}."
LOST_TO_BUG = "Something went wrong, and {} was dropped."
LOST_TO_RESTART = "The tracker restarted with {} under way. If it is not done, do it again."

# Characters and seats. `{}` is the character's name.
FELL = "{} is down."
CHARACTER_CHANGED = "The GM has changed {}. Look again, and send it anew."
SEAT_FREED = "The GM has freed {}'s seat."
SEAT_GIVEN_AWAY = "The GM gave {}'s seat to another phone."
SEAT_DECLINED = "The GM declined: {}'s seat."
SEAT_NOT_AWAY = "{}'s seat is no longer away. Choose again."
NAME_TAKEN = "Another character is now called {}, so that seat is no longer yours."
