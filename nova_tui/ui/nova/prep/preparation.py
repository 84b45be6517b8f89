"""What NOVA adds to the preparation screens that every system has."""

from nova_tui.campaign.kind import CAMPAIGN
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.fields import Fields
from nova_tui.systems.nova.prep.enemies import read_enemy
from nova_tui.systems.nova.state import HOUSE_RULES
from nova_tui.ui.nova.prep.bestiary import BestiaryScreen
from nova_tui.ui.nova.prep.cards import enemy_card
from nova_tui.ui.nova.prep.class_form import ClassesScreen, ClassForm
from nova_tui.ui.nova.prep.encounter_form import EncounterForm
from nova_tui.ui.nova.prep.encounters import EncountersScreen
from nova_tui.ui.nova.prep.enemy_form import EnemyForm
from nova_tui.ui.nova.prep.generator_form import GeneratorForm
from nova_tui.ui.nova.prep.mod_form import ModForm, ModsScreen
from nova_tui.ui.nova.prep.spark_form import SparkForm
from nova_tui.ui.nova.prep.sparks import SparksScreen, SquadsScreen
from nova_tui.ui.nova.prep.squad_form import SquadForm
from nova_tui.ui.nova.prep.template_form import TemplateForm, TemplatesScreen
from nova_tui.ui.nova.rating.panel import RatingPanel
from nova_tui.ui.system_screens import Preparation

_RULES = {
    "friendly-fire": ("Friendly fire", "Whether Erupt and Wall of Fire hit allies unless you untick them."),
    "lethal": ("Lethal", "Whether Lethal and Overclock raise all of a Power's Harm figures, or only the first."),
    "current-fuel": ("Current Fuel", "Whether 'current Fuel' is counted after paying for the Power, or before."),
    "backlash": ("Backlash", "What Damnation doubles: the attack, the Harm taken, or only its +1 bonus."),
    "judge-elites": ("Judge Elites", "Whether Final Judgement kills Elites."),
    "stun-elites": ("Stun Elites", "Whether an Elite can always be stunned, or not in two GM turns running."),
}

PREPARATION = Preparation(
    forms={
        "spark": SparkForm,
        "squad": SquadForm,
        "enemy": EnemyForm,
        "encounter": EncounterForm,
        "class": ClassForm,
        "mod": ModForm,
        "template": TemplateForm,
    },
    browsers={
        "spark": SparksScreen,
        "squad": SquadsScreen,
        "enemy": BestiaryScreen,
        "encounter": EncountersScreen,
        "class": ClassesScreen,
        "mod": ModsScreen,
        "template": TemplatesScreen,
    },
    generator=GeneratorForm,
    rating=RatingPanel,
    house_rules=tuple(
        FieldSpec(name, "choice", _RULES[name][0], _RULES[name][1], default=values[0], options=tuple(values))
        for name, values in HOUSE_RULES.items()
    ),
    enemy_card=lambda lookup, table: enemy_card(lookup, Fields(table).read(read_enemy)),
    other_kinds=(CAMPAIGN,),
)
