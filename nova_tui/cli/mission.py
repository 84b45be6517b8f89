"""`nova-tui mission`: rolls missions on the book's tables."""

import json
from argparse import Namespace
from random import Random

from nova_tui.core.text import whole_number
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.mission_rolls import roll_plan
from nova_tui.systems.nova.prep.mission_tables import THEMES
from nova_tui.systems.nova.prep.missions import Plan, describe, plan_json, read_zone, working_title


def mission(options: Namespace, folders: Folders) -> int:
    zone, rng = read_zone(options.zone or ""), Random(options.seed)
    for number in range(whole_number(str(options.count), "--count", low=1)):
        plan = roll_plan(rng, zone)
        if options.json:
            print(json.dumps(plan_json(plan)))
        else:
            if number:
                print()
            print(working_title(plan), *plan_lines(plan), sep="\n")
    return 0


def plan_lines(plan: Plan) -> list[str]:
    parts = [(part, f"{value} ({about})" if about else value) for part, (value, about) in describe(plan).items()]
    parts += [("moves", ", ".join(THEMES[theme].moves)) for theme in plan.themes]
    return [f"  {part.title():11} {words}" for part, words in parts if words]
