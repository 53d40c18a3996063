"""Asks how many people and how long, and proposes the tables, the board and the time limit."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.protocol import Game
from games.table.settings import NamedBoard
from sessions.by_game.catalogue import PROFILES
from sessions.set_up import proposals, workshops

WHOLE_MINUTES = range(20, 8 * 60 + 1)


def within(allowed: range, label: Any, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=allowed[0], max_value=allowed[-1], **kwargs)


class SizeForm(forms.Form):
    """A proposed value follows the two answers until someone changes it, even if the page has not caught up yet."""

    class_minutes = within(WHOLE_MINUTES, _("How many minutes do you have?"), required=False)
    tables = within(workshops.TABLE_COUNTS, _("Tables"))
    minutes = within(workshops.MINUTES, _("Time limit, in minutes"), required=False, help_text=_("Empty: no limit."))

    def __init__(
        self, data: Any, game: Game[Any], asked: Mapping[str, Any], initial: dict[str, Any], minimum_group: int
    ) -> None:
        super().__init__(data and data.copy(), initial=initial)
        self.game, self.unusable = game, list[str]()
        seats = {"fewest": game.seat_limits[0], "most": game.seat_limits[-1]}
        self.fields["tables"].help_text = _("%(fewest)d to %(most)d players at each.") % seats
        most_people = workshops.TABLE_COUNTS[-1] * game.seat_limits[-1]
        self.fields["people"] = within(range(1, most_people + 1), _("How many people?"), required=False)
        if game.board_sizes:
            boards = [(size.name, size.name) for size in game.board_sizes]
            self.fields["board"] = forms.ChoiceField(label=_("Board"), choices=boards, widget=forms.RadioSelect)
        else:
            hint = _("Empty: play on time alone.")
            self.fields["length"] = within(workshops.LENGTHS, _("Steps to the finish"), required=False, help_text=hint)
        enough = min(max(proposals.usual_seats(game), minimum_group), most_people)  # for the report to show counts
        # Release 0.1 asked for `seats`, which are the people at one table.
        usual = next((n for n in game.seat_limits if str(n) == asked.get("seats")), enough)
        people = self._answer("people", asked.get("people"), usual)
        whole = self._answer("class_minutes", asked.get("class_minutes"), PROFILES[game.name].usual_minutes)
        proposal = vars(proposals.proposal_for(game, people, whole))
        self.proposed = {name: value for name, value in proposal.items() if name in self.fields}
        chosen = {name: self._choice(name, asked) for name in self.proposed}
        self.outline = self._outline(people, whole, chosen)

    def _answer(self, name: str, typed: Any, otherwise: int) -> int:
        answer = otherwise
        try:
            answer = self.fields[name].clean(typed) or otherwise
        except forms.ValidationError as error:
            self.unusable.append(f"{self.fields[name].label} {error.messages[0]}")
        self.initial[name] = answer
        return answer

    def _choice(self, name: str, asked: Mapping[str, Any]) -> Any:
        """The page sends back what it had proposed. A form that does not ask for `people` means what it says."""
        if name in asked:
            follows = asked[name] == asked.get(f"initial-{name}")
        else:
            follows = "people" in asked or not self.is_bound
        self.initial[name] = self.proposed[name] if follows else asked.get(name)
        if follows and self.is_bound:
            self.data[name] = self.proposed[name]  # type: ignore[index]
        with suppress(forms.ValidationError):
            return self.fields[name].clean(self.initial[name])
        return self.proposed[name]

    def _outline(self, people: int, whole: int, chosen: dict[str, Any]) -> dict[str, Any]:
        """What the page says of the workshop as it stands."""
        tables, minutes, limits = chosen["tables"], chosen["minutes"], self.game.seat_limits
        seats = proposals.seats_at_a_table(self.game, people, tables)
        outline = chosen | {
            "fewest": limits[0],
            "too_few": people < tables * limits[0],
            "too_many": people > tables * limits[-1],
            "rest": max(whole - (minutes or whole), 0),
        }
        if self.game.board_sizes:
            self.fields["board"].choices = [(size.name, self._describe(size, seats)) for size in self.game.board_sizes]  # type: ignore[attr-defined]
            size = next(size for size in self.game.board_sizes if size.name == chosen["board"])
            outline |= {"length": size.settings["length"], "is_tight": minutes and size.minutes[seats] > minutes}
        return outline

    def _describe(self, size: NamedBoard, seats: int) -> str:
        name = PROFILES[self.game.name].board_names[size.name]
        facts = {"name": name, "steps": size.settings["length"], "minutes": size.minutes[seats]}
        return _("%(name)s: %(steps)d steps, about %(minutes)d minutes") % facts
