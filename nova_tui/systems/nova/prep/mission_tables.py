"""The book's mission tables (pp. 35-42). Each is in the order of its die."""

from attrs import frozen


@frozen
class Zone:
    #: The faces of the d6 that lead to this zone.
    faces: tuple[int, ...]
    #: The least and the most enemy Health suggested for a whole mission.
    pool: tuple[int, int]
    themes: int
    structures: int
    about: str

    @property
    def suggested(self) -> str:
        return "-".join(map(str, dict.fromkeys(self.pool)))


@frozen
class Theme:
    mood: str
    moves: tuple[str, ...]


ZONES = {
    "crimson": Zone((1, 2), (50, 50), 1, 1, "just past the walls"),
    "dusk": Zone((3, 4, 5), (75, 100), 1, 2, "the broad, shifting wilds"),
    "umbral": Zone((6,), (125, 125), 2, 1, "where the maps give out"),
}

#: Each type's variants take two faces apiece, and say what the squad is there to do.
TYPES = {
    "assault": {
        "halt": "keep them from getting further",
        "eliminate": "leave none standing",
        "expel": "push them off this ground",
    },
    "recon": {
        "monitor": "shadow a force too big to fight",
        "infiltrate": "slip through with no alarm",
        "capture": "find someone who knows things",
    },
    "supply": {
        "fortify": "shore up the walls at home",
        "recover": "bring back what went astray",
        "relay": "get a cargo from here to there",
    },
    "support": {
        "convoy": "ride with the wagons",
        "defense": "stand your ground",
        "bolster": "reach the besieged in time",
    },
}
VARIANTS = {variant: about for variants in TYPES.values() for variant, about in variants.items()}

FACTIONS = ("hellions", "corvus-dominion", "haze-dwellers", "lunar-cultists")

THEMES = {
    "pale": Theme("moonlit and murmuring", ("Guide", "Deceive", "Shadow", "Predict", "Enchant", "Pacify")),
    "fortified": Theme("walls, gates and cells", ("Defend", "Repel", "Trap", "Capture", "Bolster", "Challenge")),
    "wild": Theme("untamed growth", ("Stalk", "Rot", "Bewitch", "Nurture", "Envenom", "Snare")),
    "ravaged": Theme("laid waste", ("Ruin", "Defile", "Scream", "Haunt", "Trample", "Reap")),
    # "Blessed" is no verb, but it is what the book prints (M7).
    "radiant": Theme("still lit by the old sun", ("Blessed", "Warm", "Scorch", "Shine", "Dawn", "Blind")),
    "grotesque": Theme("wrong, and out to hurt you", ("Warp", "Baffle", "Lure", "Torment", "Displace", "Feed")),
}

_LOCALES = {
    "underground-factory": (
        "Catacombs or tombs; Sleeping quarters; Descending stairs or pit; Large hall; Foundry or workshop;"
        " Carved passages; Steelyard; Warehouse; Assembly line; Laboratory; Mine shaft"
    ),
    "metropolis": (
        "Irrigation canal; Sewer entrance or tunnels; Rusted trolley; Occupied building; Overgrown park;"
        " Ruined streets; Crumbling building; Highway overpass; Residential area; Crater; Blocked intersection"
    ),
    "old-sunwell": (
        "Collapsed tunnel; Flooded chamber; Rough-hewn cave; Crumbling chambers; Excavated chamber;"
        " Dwelling or gathering place; Maze of narrow passages; Mineshaft; Shrine; Preserved vault; Unearthed secret"
    ),
    "stronghold": (
        "Altar; Connecting passages; Tower; Command center or leadership; Barracks or common quarters;"
        " Hall; Ladder or stairwell; Courtyard; Storage; Archive; Temple"
    ),
    "tangle": (
        "Elder tree; Waterway; Overgrown path; Glade or clearing; Camp or outpost;"
        " Dense thicket; Brambles; Overgrown structure; Rocky outcrop; Den or nest; Remains or carrion"
    ),
    "tundra": (
        "Nest or den; Icy peak; Outpost or camp; Bridge; Tunnel or cavern;"
        " Winding path; Overlook; Summit path; Alcove; Crashing waterfall; Grave marker"
    ),
}
#: Each Structure's locales, by the sum of 2d6.
STRUCTURES = {structure: dict(enumerate(locales.split("; "), 2)) for structure, locales in _LOCALES.items()}
