"""`cue`: planning something for later, and taking it."""

from nova_tui.core import named
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Pick, Text
from nova_tui.core.syntax import Command
from nova_tui.core.text import one_of, quoted, slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.objectives.model import Cue
from nova_tui.systems.nova.objectives.view import cue_effect, cue_timing
from nova_tui.systems.nova.objectives.words import when_words
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.missions import waves
from nova_tui.systems.nova.reducers.missions.foreseeing import NameResolver, command_of
from nova_tui.systems.nova.reducers.missions.objectives import when_option

_REMOVE = "+remove"
_REPEAT = "repeat"
_HOW_OFTEN = (Choice("no", "Once"), Choice("yes", "Each time that its condition comes to hold anew"))
_NEW_CUE = Choice(named.NEW, "A new cue…")


def cue(fight: Fight) -> None:
    args, cues = fight.args, fight.state.cues
    if named.is_bare(fight.run) and cues:
        _from_menu(fight)
    elif not args.words or any(args.options.peek(key) is not None for key in ("when", "do", "say")):
        _define(fight)
    else:
        words = args.take(None)
        if len(words) > 1 and slug(words[-1]) == "remove" and slug(" ".join(words)) not in cues:
            _remove(fight, named.find_id(words[:-1], cues, "cue"))
        else:
            _take(fight, named.find_id(words, cues, "cue"))


def add_cue(fight: Fight, new: Cue, obstacle: str) -> None:
    # A wave's cue skips these checks: its name is already free, and a limit must not block its encounter.
    if not new.wave:
        named.check_limit(fight.run, new.name, fight.state.cues, "cue")
    fight.emit(e.CueChanged(slug(new.name), new))
    if obstacle:
        fight.remind(f"{new.name} could not be taken as things stand: {obstacle}")


def _from_menu(fight: Fight) -> None:
    run, cues = fight.run, fight.state.cues
    untaken = [_choice(fight, one, _why_not_yet(fight, one)) for one in cues.values() if one.status != "taken"]
    key = named.choose_from_menu(run, "cue", "Take which cue?", (*untaken, _NEW_CUE, Choice(_REMOVE, "Remove a cue…")))
    if key == named.NEW:
        _define(fight)
    elif key == _REMOVE:
        choices = (_choice(fight, one) for one in cues.values())
        _remove(fight, named.choose_from_menu(run, "which", "Remove which cue?", choices))
    else:
        _take(fight, key)


def _choice(fight: Fight, one: Cue, warning: str = "") -> Choice:
    status = cue_timing(fight.state, one) if one.status == "waiting" else one.status
    detail = " · ".join(filter(None, (status, cue_effect(fight.state, slug(one.name), one))))
    return Choice(slug(one.name), one.name, detail, warning=warning)


def _why_not_yet(fight: Fight, one: Cue) -> str:
    if one.status == "waiting":
        return f"{one.name} is not due until {when_words(fight.state, one.when)}"
    return f"{one.name} has been taken" if one.status == "taken" else ""


def _define(fight: Fight) -> None:
    run, args, bare = fight.run, fight.args, named.is_bare(fight.run)
    words = args.take(None)
    # Before the first `key=`, the word is part of the name, as it was for scripts for 1.1.
    ends_in_repeat = len(words) > 1 and words[-1].lower() == _REPEAT
    flagged = ends_in_repeat and args.ends_in_word
    name = named.ask_name(run, words[:-1] if flagged else words, "The cue's name")
    if ends_in_repeat and not flagged:
        fight.remind(f"{quoted(name)} is the cue's name. To make a cue repeat, put repeat at the end of the line")
    when = when_option(fight, "when", "It is due when…", ask=True, optional=False)
    if not when:
        raise Refusal('a cue needs a condition, as in: when="round 3"')
    resolver = NameResolver(fight, fight.state)
    when = resolver.resolve(when)
    do = named.option(run, Text("do", "The command that it plays, as in: add 2 Scrap Runner far", True), bare)
    obstacle = resolver.obstacle(Cue(name, when, do))
    say = named.option(run, Text("say", "What to tell the table, shown to you alone", True), bare)
    how_often = named.option(run, Pick(_REPEAT, "How often is it due?", _HOW_OFTEN), bare)
    repeat = flagged or one_of(how_often or "no", ("yes", "no"), "answer to repeat=") == "yes"
    do = resolver.with_handles(do)
    for key, value in (("when", str(when)), ("do", do), ("say", say), (_REPEAT, "yes" if repeat else "")):
        if value:
            args.keep(key, value)
    add_cue(fight, _keeping_its_wave(fight, Cue(name, when, do, say, repeat=repeat)), obstacle)


def _keeping_its_wave(fight: Fight, new: Cue) -> Cue:
    """The new cue, still releasing its wave if it replaces a waiting wave's cue and has no command of its own."""
    key = slug(new.name)
    if new.do or not any(wave.cue == key for wave in fight.state.waves):
        return new
    if new.repeat:
        raise Refusal("a wave comes only once, so its cue cannot repeat")
    earlier = fight.state.cues.get(key)
    if earlier is None:
        return evolve(new, wave=True)
    return evolve(new, name=earlier.name, say=new.say or earlier.say, wave=True)


def _remove(fight: Fight, key: str) -> None:
    fight.args.say(key, "remove")
    fight.emit(e.CueChanged(key))


def _take(fight: Fight, key: str) -> None:
    taken = fight.state.cues[key]
    fight.args.say(key)
    fight.warn(_why_not_yet(fight, taken))
    try:
        if taken.wave:
            waves.release_on_cue(fight, key)
            return
        fight.emit(e.CueChanged(key, evolve(taken, status="taken")))
        if taken.do:
            fight.play(_command_to_play(fight, taken))
        if any(option == "plays" for option, _ in fight.args.resolved().options):
            fight.args.keep("planned", taken.do)
    except Refusal as refusal:
        raise Refusal(f"the cue {taken.name} cannot be taken: {refusal}") from None


def _command_to_play(fight: Fight, taken: Cue) -> Command:
    """The command that a cue plays.

    A stored step has it with the GM's answers in `plays=`, and without them in `planned=`.
    """
    planned, answered = command_of(fight, taken), named.option(fight.run, Text("plays", ""), ask=False)
    was_planned = named.option(fight.run, Text("planned", ""), ask=False)
    amended_since = was_planned not in ("", taken.do)
    if not answered or amended_since:
        return planned
    command = command_of(fight, evolve(taken, do=answered))
    fight.args.keep("plays", command)
    return command
