"""A rating in words, for the command and the panel alike. Each verdict is worded from its own figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nova_tui.core.text import listed, plural
from nova_tui.simulation.results import Averages, Rating, Style
from nova_tui.simulation.rulings import Ruling

CAVEAT = "Bots are not people: they never improvise, talk or run. Take it as a guide."
UNKNOWN = "unknown"
TABLE_HEADING = f"{'':9}{'Fights':>6}{'Won':>10}{'Rounds':>8}{'Falls':>7}{'Health lost':>13}"

#: How likely the objective is, from each share of fights won.
_CHANCES = ((0.9, "near certain"), (0.65, "likely"), (0.35, "a toss-up"), (1e-9, "unlikely"), (0.0, "not met"))
_PLAYERS: dict[Style, str] = {"careful": "careful play", "careless": "careless play", "planned": "a squad that plans"}
#: An Elite that is stunned in this share of its GM turns has been kept out of the fight.
_KEPT_OUT = 0.4


class Section(NamedTuple):
    title: str
    rows: list[str]


def danger_word(rating: Rating) -> str:
    """The danger in a word. It is unknown if most fights ran away, since those show only how they began."""
    ran_away = sum(result.ran_away for result in rating.results)
    return rating.danger.name if rating.danger and 2 * ran_away <= len(rating.results) else UNKNOWN


def danger_text(rating: Rating) -> str:
    if danger_word(rating) == UNKNOWN:
        return "Most fights had to be stopped."
    good, careless = rating.styles[rating.good_play], rating.careless
    if good.wiped_out >= 0.05:
        return f"Even {_PLAYERS[rating.good_play]} is wiped out in {good.wiped_out:.0%} of fights."
    if careless.wiped_out >= 0.05:
        return f"Careless play is wiped out in {careless.wiped_out:.0%} of fights."
    if good.with_falls >= 0.5:
        return f"Expect falls: {good.falls:.1f} a fight, even with good play."
    if max(good.with_falls, careless.with_falls) >= 0.05:
        style = "careless" if careless.with_falls >= good.with_falls else rating.good_play
        return f"A Spark falls in {rating.styles[style].with_falls:.0%} of {style} fights."
    falls = "Falls are rare" if rating.fallers else "Nobody falls"
    least, most = sorted(round(figures.health_lost) for figures in (good, careless))
    if not most:
        return f"{falls}, and the squad is barely scratched."
    cost = most if least == most else f"{least} to {most}"
    return f"{falls}. It costs {cost} of the squad's {rating.results[0].health} Health."


def chance(rating: Rating) -> str:
    """How likely the objective is, in a word or two. For a plain fight, the objective is to clear the field."""
    if "planned" in rating.styles and not rating.styles["planned"].fights and rating.best.won < _CHANCES[0][0]:
        return "not known yet"
    if (
        2 * sum(result.ending == "unfinished" for result in rating.results) > len(rating.results)
        and not rating.best.won
    ):
        return "never settled"
    return next(words for least, words in _CHANCES if rating.best.won >= least)


def chance_text(rating: Rating) -> str:
    best = rating.best
    if "planned" in rating.styles and not rating.styles["planned"].fights:
        return f"The quick bots win {best.won:.0%}. A squad that plans is next."
    if not best.won:
        return f"No style won any of {plural(len(rating.results), 'fight')}."
    return f"{_PLAYERS[rating.best_style].capitalize()} wins {share_won(best)} of {plural(best.fights, 'fight')}."


def share_won(figures: Averages) -> str:
    return f"{figures.won:.0%} ±{100 * figures.won_margin:.0f}"


def table_row(style: Style, figures: Averages) -> str:
    # A single fight has no margin of Health lost.
    lost = f"{figures.health_lost:.1f}" + (f" ±{figures.margin:.1f}" if figures.fights > 1 else "")
    if not figures.fights:
        return f"{style.title():9}{0:>6}"
    counts = f"{figures.fights:>6}{share_won(figures):>10}{figures.rounds:>8.1f}{figures.falls:>7.1f}"
    return f"{style.title():9}{counts}{lost:>13}"


def basis(rating: Rating) -> list[Section]:
    """What the rating rests on, the weightiest first. Empty sections are left out."""
    bases = [result.basis for result in rating.results]
    used = set().union(*(one.used for one in bases))
    unplayed = [f"{owner}: {name} (manual)" for one in bases for owner, name in one.by_hand]
    unplayed += (text for one in bases for text in one.unplayed)
    sections = (
        Section("Unfinished", list(_unfinished(rating))),
        Section("Rests on", [*_stuns(rating), *_rulings(rating)]),
        Section("Not played", list(dict.fromkeys(unplayed))),
        Section("Moves never used", _by_owner(move for one in bases for move in one.moves if move not in used)),
        Section("Powers never used", _by_owner(power for one in bases for power in one.powers if power not in used)),
    )
    return [section for section in sections if section.rows]


def _unfinished(rating: Rating) -> Iterator[str]:
    reasons = Counter(result.stopped_by for result in rating.results if result.ending == "unfinished")
    for reason, count in reasons.most_common():
        yield f"{plural(count, 'fight')} stopped, and not won: {reason}."
    if rating.done and rating.careful.fights < rating.size.quick and not rating.bugs:
        yield "The first fights all went that way, so no more were played."
    if 2 * reasons.total() > len(rating.results):
        yield "So the rating says little. Check that the objective can be won, and that each enemy can be beaten."


def _stuns(rating: Rating) -> Iterator[str]:
    stunned, turns = Counter[str](), Counter[str]()
    for result in rating.results:
        for name, lost, total in result.basis.stuns if result.style == rating.good_play else ():
            stunned[name] += lost
            turns[name] += total
    for name in turns:
        if (share := stunned[name] / turns[name]) >= _KEPT_OUT:
            remedy = "Setting the house rule stun-elites to alternate changes that."
            yield f"Good play keeps {name} stunned in {share:.0%} of GM turns. {remedy}"


def _rulings(rating: Rating) -> Iterator[str]:
    names: defaultdict[Ruling, dict[str, None]] = defaultdict(dict)
    fights: Counter[Ruling] = Counter()
    for result in rating.results:
        fights.update({ruling for ruling, _ in result.basis.rulings})
        for ruling, name in result.basis.rulings:
            names[ruling][name] = None
    for ruling in Ruling:
        if count := fights[ruling]:
            how_often = "" if count == len(rating.results) else f" ({count} of {len(rating.results)} fights)"
            yield ruling.value.format(listed(names[ruling], "and")) + how_often


def _by_owner(abilities: Iterable[tuple[str, str]]) -> list[str]:
    owned: defaultdict[str, list[str]] = defaultdict(list)
    for owner, name in dict.fromkeys(abilities):
        owned[owner].append(name)
    return [f"{owner}: {', '.join(names)}" for owner, names in owned.items()]
