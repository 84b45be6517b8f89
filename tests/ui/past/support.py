from tests.history.support import saved

#: Round 1 begins at step 5 and round 2 at step 10; the Rat dies at step 7.
FIGHT = (
    "title The x[/b] vault / spark Ash pyre health=6 / add Boss close id=boss health=20 / add Rat close health=1"
    " / start / turn ash slash=none / use dash r1 / harm boss 4 by=ash / note secret plan / next ! / harm ash 2"
)


def fight(tmp_path, more=""):
    return saved(tmp_path / "fight.jsonl", f"{FIGHT} / {more}").path
