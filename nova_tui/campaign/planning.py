"""A mission's plan: the scenes and fights that the GM means to play. Each function returns the changed mission."""

from nova_tui.campaign.model import Mission, Planned
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import quoted, slug, unknown


def find_planned(mission: Mission, name: str) -> Planned | None:
    """The part of the plan that has this name, among those not yet played."""
    return next((each for each in mission.planned if not each.save and slug(each.name) == slug(name)), None)


def planned_called(mission: Mission, name: str) -> Planned:
    planned = find_planned(mission, name)
    if planned is None:
        raise unknown("part of the plan", name, (slug(each.name) for each in mission.planned if not each.save))
    return planned


def add(mission: Mission, planned: Planned) -> Mission:
    _check_name(mission, planned.name)
    return evolve(mission, planned=(*mission.planned, planned))


def replace(mission: Mission, name: str, *planned: Planned) -> Mission:
    """Replaces a part of the plan; or, given nothing in its place, takes it out."""
    old = planned_called(mission, name)
    for new in planned:
        if slug(new.name) != slug(name):
            _check_name(mission, new.name)
    index = mission.planned.index(old)
    return evolve(mission, planned=(*mission.planned[:index], *planned, *mission.planned[index + 1 :]))


def move(mission: Mission, name: str, place: int) -> Mission:
    """Moves a part of the plan. `place` counts from 0 among the unplayed parts, and the played ones do not move."""
    moved, rest = planned_called(mission, name), unplayed(mission)
    rest.remove(moved)
    rest.insert(max(0, place), moved)
    return evolve(mission, planned=tuple(each if each.save else rest.pop(0) for each in mission.planned))


def unplayed(mission: Mission) -> list[Planned]:
    return [each for each in mission.planned if not each.save]


def relinked(mission: Mission, old: str, new: str) -> Mission:
    """Points a part of the plan at another save. With "" for the save, that part waits to be played again."""
    planned = tuple(evolve(each, save=new) if each.save == old else each for each in mission.planned)
    return evolve(mission, planned=planned)


def _check_name(mission: Mission, name: str) -> None:
    if find_planned(mission, name):
        raise Refusal(f"the plan already has {quoted(name)}; give this one another name")
