"""The rulings that the bot makes where the rules leave a matter to the GM, as a rating names them."""

from enum import Enum


class Ruling(Enum):
    """`{}` stands for the names of the units, clocks or waves that it was about. The weightiest are first."""

    IMMUNE = "A Spark at Close lifts the Immunity of {} with one action, whatever its text asks for."
    NO_HEALTH = "With no Health, {} cannot be beaten, so the fight is won without that."
    WORK = "One Spark a round rolls to tick {}."
    CONSEQUENCE_TICKS = "A roll's consequence ticks {}."
    WAVE = "With no cue, {} comes after every second GM turn, or once the field is clear."
    HIDDEN = "From hiding, {} comes out in the second GM turn, or once no other enemy is left."
    SENTRY = "Until the alarm is raised, {} keeps its place and attacks only at Close."
    CARRYING = "A Spark at Close picks up {} for free."
    WALKING = "With no escort, {} walks one band a round."
    POSSESS = "Possess gives no order."
    ROLLED_ATTACK = "A Spark with no good Power rolls to attack, for 1 Harm."
