"""The place below a preparation screen's panels where a system can say how hard a fight is."""

from textual.widget import Widget

from nova_tui.combat.rehearsal import Lineup

MEND_FIRST = "Mend what is marked ✗, and bots will play it."


class RatingView(Widget):
    #: Set by a screen that has a squad of its own. The forms that it opens are rated for that squad too.
    squad: Lineup | None = None

    def warm_up(self) -> None:
        """Called before its screen is built, so that whatever is slow to start can do so meanwhile."""
        raise NotImplementedError

    def rate(self, encounter: str) -> None:
        """Rates an encounter. The rating starts again only if the encounter or the squad has changed."""
        raise NotImplementedError

    def rest(self, why: str) -> None:
        """Rates nothing, and says why."""
        raise NotImplementedError

    def offer(self, wanted: bool) -> None:
        """Shows or hides the view."""
        raise NotImplementedError

    def follow_screen(self) -> None:
        """Called when its screen is covered or comes back."""
        raise NotImplementedError

    def open_details(self) -> None:
        raise NotImplementedError
