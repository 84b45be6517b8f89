"""The commands for a roll, Harm, healing or Fuel with no scene. They are played by the rules of a fight."""

from collections.abc import Iterator
from random import Random

from nova_tui import systems
from nova_tui.campaign import fights, loop
from nova_tui.campaign.ledger import mission_ledger
from nova_tui.campaign.model import BetweenStep, Campaign
from nova_tui.combat.combat import Combat
from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug, whole_number
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.carry import standings
from nova_tui.systems.nova.state import State


def play(folders: Folders, campaign: Campaign, command: Command, rng: Random) -> Campaign:
    """Plays `roll SPARK ATTRIBUTE`, or `harm`, `heal` or `fuel` with some Sparks and an amount."""
    mission = loop.under_way(campaign, "deployment")
    for name in command.words[:-1]:
        if (build := campaign.spark(name)) not in campaign.present:
            raise Refusal(f"{build.name} is absent")
    unfinished = (each for each in mission_ledger(folders, campaign).accounts[-1:] if each.unfinished)
    loop.object_to(
        (f"fight {each.number} is not finished, and this comes after it" for each in unfinished), command.force
    )
    combat: Combat[State] = Combat(systems.load("nova"), folders.content)
    fights.set_up(combat, folders, campaign)
    combat.rng = rng
    was = standings(combat.state)
    log = _log_of(combat, command)
    changed = [pair for pair in zip(was, standings(combat.state), strict=True) if pair[0] != pair[1]]
    if command.verb != "roll" and not changed:
        raise Refusal(f"that changes nothing ({'; '.join(log)})")
    step = BetweenStep(
        len(mission.fights), "\n".join(log), tuple(old for old, _ in changed), tuple(new for _, new in changed)
    )
    return loop.edit(campaign, between=(*mission.between, step))


def take_back(campaign: Campaign) -> Campaign:
    mission = loop.under_way(campaign, "deployment")
    if not mission.between or mission.between[-1].after_fight < len(mission.fights):
        raise Refusal("nothing has happened since the last fight")
    return loop.edit(campaign, between=mission.between[:-1])


def _log_of(combat: Combat[State], command: Command) -> list[str]:
    """Plays a command and returns its log."""
    log: list[str] = []
    for each in _as_in_a_fight(combat, command):
        draft = combat.commit(each)
        if draft.question:
            raise Refusal(f"that needs an answer which only a fight can ask for: {draft.question.prompt}")
        loop.object_to(draft.warnings, each.force)
        log += (line.text for line in combat.lines(draft))
    return log


def _as_in_a_fight(combat: Combat[State], command: Command) -> Iterator[Command]:
    """The commands that do the same in a fight. These steps have no `revive`, so healing wakes a dormant Spark."""
    *names, last = command.words
    handles = list(dict.fromkeys(map(slug, names)))
    if command.verb != "roll":
        whole_number(last, "the amount", -limits.LARGEST if command.verb == "fuel" else 1)
    if command.verb != "heal":
        yield evolve(command, words=(*handles, last))
        return
    for handle in handles:
        if combat.state.units[handle].status == "dormant":
            yield Command("set", (handle,), (("health", last),))
        else:
            yield evolve(command, words=(handle, last))
