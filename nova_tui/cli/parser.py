"""The program's arguments. Each subcommand names the function that runs it, as `module.function`."""

from argparse import SUPPRESS, ArgumentParser

from nova_tui import __version__

_SAVE = "a path, or a name in the saves folder"
_SYSTEM = "the rule system: nova (the default), miasma, novacore, novus or quantum"
_PHONES = "serve the players' phones at this address at once, and show the link"


def build_parser(fight_only: bool = False) -> ArgumentParser:
    """`fight_only` leaves out every subcommand but `demo` and `play`, since building the rest delays the board."""
    # With their defaults suppressed, the folder flags can stand before or after the subcommand.
    folders = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    folders.add_argument("--saves", metavar="DIR", help="the folder of saved combats (or NOVA_TUI_SAVES)")
    folders.add_argument("--content", metavar="DIR", help="the folder of your own content (or NOVA_TUI_CONTENT)")
    parser = ArgumentParser(
        "nova-tui",
        parents=[folders],
        description="An unofficial combat tracker for NOVA by Gila RPGs. With no command it opens the home screen.",
    )
    parser.add_argument("--version", action="version", version=f"nova-tui {__version__}")
    parser.set_defaults(call="screens.home")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(name: str, call: str, summary: str) -> ArgumentParser:
        subparser = subparsers.add_parser(name, parents=[folders], help=summary, description=summary)
        subparser.set_defaults(call=call)
        return subparser

    demo = add("demo", "screens.demo", "play a ready-made fight, as a new save")
    demo.add_argument("--system", default="nova", metavar="ID", help=_SYSTEM)
    demo.add_argument("--phones", metavar="HOST:PORT", help=_PHONES)

    play = add("play", "screens.play", "open a combat where it was left, or create it")
    play.add_argument("save", metavar="SAVE", help=_SAVE)
    play.add_argument("--system", default="nova", metavar="ID", help=f"for a new combat, {_SYSTEM}")
    play.add_argument("--phones", metavar="HOST:PORT", help=_PHONES)

    if fight_only:
        return parser

    run = add("run", "run.run", "run a script of commands with no screen")
    run.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    run.add_argument("--save", metavar="SAVE", help="create or continue this save")
    run.add_argument("--json", action="store_true", help="print the state at each `show` and at the end")
    run.add_argument("--seed", type=int, metavar="N", help="make the tracker's dice repeatable")

    show = add("show", "saves.show", "print a combat's board")
    show.add_argument("save", metavar="SAVE", help=_SAVE)
    show.add_argument("--step", type=int, metavar="N", help="as it was after this step")
    show.add_argument("--players", action="store_true", help="only what the players may know")
    show.add_argument("--json", action="store_true", help="print the state as JSON")

    add("list", "saves.list_saves", "list the saved combats")

    replay = add("replay", "screens.replay", "step through a saved combat, read-only")
    replay.add_argument("save", metavar="SAVE", nargs="?", default="example", help=f"{_SAVE} (default: example)")
    replay.add_argument("--players", action="store_true", help="only what the players know, for the group to watch")
    replay.add_argument("--phones", metavar="HOST:PORT", help="serve the room's screen, which follows that replay")

    watch = add("watch", "screens.watch", "follow a combat live, as the players may see it")
    watch.add_argument("save", metavar="SAVE", nargs="?", help=f"{_SAVE} (default: the last played)")

    export = add("export", "export.export", "write a combat's report, state or script, or a campaign's story")
    export.add_argument("save", metavar="SAVE", help=f"{_SAVE}; or else a campaign")
    export.add_argument("--players", action="store_true", help="a recap with no secrets, as md or html")
    export.add_argument("--format", choices=("md", "html", "toml", "script"), help="default: by FILE's suffix, or md")
    export.add_argument("-o", "--output", metavar="FILE", help="write here instead of to standard output")

    recover = add("recover", "saves.recover", "copy the good part of a damaged save into a new one")
    recover.add_argument("save", metavar="SAVE", help=_SAVE)
    recover.add_argument("-o", "--output", metavar="SAVE", help="the new save (default: NAME-recovered)")

    check = add("check", "check.check", "validate content files, scripts and saves")
    check.add_argument("paths", metavar="PATH", nargs="*", help="files or folders (default: your content and saves)")

    bring = add("import", "importing.import_file", "bring in enemies from a spreadsheet or a text, or a pack")
    bring.add_argument(
        "file",
        metavar="FILE",
        help="CSV, TSV, xlsx, ods, Markdown, text, JSON, YAML, TOML or zip; - for stdin",
    )
    bring.add_argument("--map", action="append", default=[], metavar="COLUMN=FIELD", help="match a column by hand")
    bring.add_argument("--sheet", default="", metavar="NAME", help="only this sheet of a workbook")
    bring.add_argument("--encoding", default="", metavar="NAME", help="how the text was saved, such as cp1252")
    bring.add_argument("--system", metavar="ID", help=_SYSTEM)
    bring.add_argument("--replace", action="store_true", help="overwrite entries and saves of the same name")
    bring.add_argument("--dry-run", action="store_true", help="show what would be imported, and write nothing")
    bring.add_argument("--json", action="store_true", help="print the result as JSON")

    pack = add("pack", "pack.pack", "write entries, with all that they need, to one file for another GM")
    pack.add_argument("kind", metavar="KIND", help="enemy, encounter, spark, squad, class, mod, campaign… or all")
    pack.add_argument("names", metavar="NAME", nargs="*", help="which of them (default: all of your own)")
    pack.add_argument("-o", "--output", required=True, metavar="FILE", help="a .toml, .zip (with saves) or .csv file")
    pack.add_argument("--campaign", default="", metavar="NAME", help="take Sparks from this campaign, or none")
    pack.add_argument("--system", default="nova", metavar="ID", help=_SYSTEM)

    sheet = add("sheet", "sheet.sheet", "write a page to print for a character, or an encounter's run sheet")
    sheet.add_argument("name", metavar="NAME", help="a Spark or other character, a squad, a campaign or an encounter")
    sheet.add_argument("-o", "--output", metavar="FILE", help="a .html file to write instead of standard output")
    sheet.add_argument("--kind", default="", help="spark, pc, squad, campaign or encounter, if NAME fits several")
    sheet.add_argument("--campaign", default="", metavar="NAME", help="take the Spark from this campaign, or none")
    sheet.add_argument("--system", default="nova", metavar="ID", help=_SYSTEM)

    rate = add("rate", "rate.rate", "tell how hard a NOVA encounter is, by having a bot play it")
    rate.add_argument("encounter", metavar="ENCOUNTER", help="a name, a .toml file, or a .nova script that sets one up")
    rate.add_argument(
        "--squad", required=True, metavar="SQUAD", help="a squad, or a campaign for its squad as it stands"
    )
    rate.add_argument(
        "--fights", type=int, default=100, metavar="N", help="how many of each quick style (default: 100)"
    )
    rate.add_argument("--seed", type=int, default=0, metavar="N", help="play other fights (default: 0)")
    rate.add_argument("--jobs", type=int, metavar="N", help="how many workers (default: one a core, up to 8)")
    rate.add_argument("--save", metavar="SAVE", help="write a typical fight of good play as this new save")
    rate.add_argument("--json", action="store_true", help="print the rating as JSON")

    mission = add("mission", "mission.mission", "roll missions")
    mission.add_argument("--zone", metavar="Z", help="crimson, dusk or umbral (default: rolled)")
    mission.add_argument("--seed", type=int, metavar="N", help="make the rolls repeatable")
    mission.add_argument("--count", type=int, default=1, metavar="N", help="how many missions")
    mission.add_argument("--json", action="store_true", help="print one line of JSON each")

    campaign = add("campaign", "campaign.campaign", "list the campaigns, show one, or take it through a mission")
    campaign.add_argument("name", metavar="NAME", nargs="?", help="a campaign (default: list them)")
    campaign.add_argument("words", metavar="COMMAND", nargs="*", help="what to do with it; `help` lists the commands")
    campaign.add_argument("--force", action="store_true", help="overrule a warning, as a final ! does")
    campaign.add_argument("--seed", type=int, metavar="N", help="make the rolls repeatable")
    # argparse took these as abbreviations of --force before there was a --format, and scripts may use them.
    campaign.add_argument("--f", "--fo", "--for", dest="force", action="store_true", help=SUPPRESS)
    campaign.add_argument("-o", "--output", metavar="FILE", help="with `export`: write here, not to standard output")
    campaign.add_argument("--format", choices=("md", "html"), help="with `export`; default: by FILE's suffix, or md")
    campaign.add_argument("--players", action="store_true", help="with `export`: leave out the GM's secrets")
    campaign.add_argument("--json", action="store_true", help="print the campaign as JSON")
    return parser
