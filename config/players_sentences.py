"""Sentences that players see, from libraries and from files that are mostly for members.

Nothing imports this. Marking a sentence here puts it into the players' catalogue: see scripts/translations.py.
"""

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

# Django has only some of these in Swahili, and none in many other languages.
OF_LIBRARIES = [
    _(":"),
    _("This field may not be blank."),
    _("This field may not be null."),
    _("Ensure this field has no more than {max_length} characters."),
    _('"{input}" is not a valid choice.'),
    _("Null characters are not allowed."),
    _("Select a valid choice. %(value)s is not one of the available choices."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
        "limit_value",
    ),
    pgettext_lazy("String to return when truncating text", "%(truncated_text)s…"),
    *(_("January"), _("February"), _("March"), _("April"), _("May"), _("June")),
    *(_("July"), _("August"), _("September"), _("October"), _("November"), _("December")),
]

AT_THE_TABLE = [
    _("Table %(number)d"),
    _("The line manager"),
    _("A value is too long, or holds a null character."),
    _("Thank you. The game master has it."),
    _("Situation"),
    _("Position A"),
    _("Position B"),
    _("Each must be worth defending for five minutes."),
    _("Question for the table"),
    _("A card that a table writes has no picture."),
    _("This game has no blank cards."),
    _("A table can write %(most)d cards."),
]

REGISTER = [
    _(
        "A register of who took part is kept, and you choose whether to sign it. Only the organisation's owners "
        "and game masters can read it. It holds no answers. But if nobody or everybody picks an option, "
        "that count says something about the people named in it."
    ),
    _("Your full name"),
    _("Your staff number, if you have one"),
    _("I have read our code of conduct, and I will follow it."),
    _("You can sign without this."),
    _("This phone has joined another workshop. Sign again for this one."),
]

AT_A_CLOSED_LINK = [
    *(_("Right at once"), _("After one clue"), _("After two clues"), _("Missed")),
    *(_("From only %(n)d people."), _("From %(n)d people.")),
]

FOLLOW_UP = [
    *(_("Open"), _("To verify"), _("Verified"), _("Dropped")),
    _("Not sure"),
    _("Answer at least one question."),
    _("This form had been sent already, and only the first time counts."),
    _("This pulse has had too many answers this hour. Send yours again later."),
    _("This pulse has closed, so nothing more can be added to it."),
    _("Dot %(dot)s"),
]
