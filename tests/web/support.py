"""A GM at the keys and players at their phones, with no terminal and no network."""

import html
import re
from itertools import count

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.players import PlayersSnapshot, grant
from nova_tui.phones.seats import Seats
from nova_tui.ui.phones.proposals import Proposals
from nova_tui.web.hub import PhoneHub, PhoneRequest
from tests.ui.play.support import SKIRMISH, Gm

_CONTROL = re.compile(r'<button type="button"([^>]*)>(.*?)</button>', re.DOTALL)
_IDS = count()


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def label_of(combat, handle):
    rows = (row for group in combat.system.board(combat.state, "").groups for row in group.rows)
    return next(row.label for row in rows if row.handle == handle)


class Host(Gm):
    """A `Gm` whose phones are open."""

    def __init__(self, script=SKIRMISH, system="nova", seats=None, **options):
        super().__init__(script, system, **options)
        self.hub = PhoneHub(seats or Seats())
        self.proposals = self.layout.phones = Proposals(self.controller, self.hub)
        self.hub.on_change = self.paint

    def press(self, key):
        self._press(key)
        self.paint()

    def bursts(self, keys):
        """Keys that come so fast that the screen is painted only after the last."""
        for key in keys.split():
            self._press(key)
        self.paint()
        return self

    def runs(self, script):
        for line in script.split(" / "):
            self.combat.play(line)
        self.hub.sync()
        self.paint()
        return self

    def _press(self, key):
        if key in ("]", "["):
            with self.controller.acting():
                self.proposals.decide(take=key == "]")
        elif not self.proposals.claims_key(key):
            self.controller.press(key)
        self.hub.sync()

    def phone(self, seat="", trusted=False):
        phone = Phone(self.hub)
        if seat:
            phone.tap(seat)
            self.hub.seats.trust(seat, trusted)
            self.hub.publish()
        return phone


class CampaignHost:
    """The campaign's screen, as far as the phones know it."""

    def __init__(self, table, seats=None):
        self.table, self.file = table, CampaignFile(table.folders, "ember-road")
        self.hub = PhoneHub(seats or Seats())
        self.hub.on_change = self.hub.players.show_first
        self.show()

    phone = Host.phone

    def show(self):
        self.hub.show_campaign(PlayersSnapshot(self.file), self._grant)
        self.hub.players.show_first()

    def runs(self, commands):
        self.table.do(commands)
        self.show()

    def keys(self, key):
        self.hub.decide(take=key == "]")
        self.hub.publish()
        self.hub.players.show_first()

    def _grant(self, wanted):
        grant(self.file, wanted)
        self.show()


class Phone:
    def __init__(self, hub):
        self.hub = hub
        self.cookie = hub.seats.new_cookie()
        self.device = hub.seats.device(self.cookie)
        hub.count_page(self.device, +1)

    def goes_away(self):
        self.hub.count_page(self.device, -1)

    @property
    def view(self):
        return self.hub.snapshot(self.device)

    def text(self, *parts):
        return text_of(" ".join(self.view.parts[part] for part in parts or self.view.parts))

    def controls(self):
        """The label, request and values of each button that can be tapped. A question covers all else."""
        parts, found = self.view.parts, []
        for attributes, label in _CONTROL.findall(parts["ask"] or parts["dock"] + parts["me"] + parts["seats"]):
            if (do := re.search('data-do="(.*?)"', attributes)) and " disabled" not in attributes:
                found.append((text_of(label), do[1], re.findall('value="(.+?)"', attributes)))
        return found

    def request(self, do, *values, view=None, request_id=None):
        asked = PhoneRequest(request_id or str(next(_IDS)), view or self.view.stamp, do, tuple(map(str, values)))
        return self.hub.handle(self.device, asked)

    def tap(self, *labels):
        """`<h1>` stands for the name at the table of the unit with that handle."""
        for label in labels:
            label = re.sub(r"<(\w+)>", lambda handle: label_of(self.hub.fight.known.real, handle[1]), label)
            found = [(do, values) for text, do, values in self.controls() if label in text]
            assert found, f"no {label!r} among {[text for text, _, _ in self.controls()]}"
            reply = self.request(found[0][0], *found[0][1])
            assert reply.status == 200, reply
        return self
