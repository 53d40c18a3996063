from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from accounts.directory import lookup, site_records
from accounts.management.base import DatabaseCommand
from accounts.members import membership
from accounts.models import MemberRole


class Command(DatabaseCommand):
    help = "Adds a member to an organisation, or changes their role. Makes the account if there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("email")
        parser.add_argument("--role", required=True, choices=MemberRole.values)
        parser.add_argument(
            "--site",
            action="append",
            metavar="NAME",
            help="Limits the member to this site, which is added if it is new. Repeat it for several. "
            "Without it, a member keeps the limit that they have.",
        )

    def handle(self, *args: Any, slug: str, email: str, role: str, **options: Any) -> None:
        organisation = self.organisation(slug)
        known = lookup.sites(organisation)
        with transaction.atomic():
            member = membership.add_member(organisation, email, role)
            if names := options.get("site"):
                membership.limit_to_sites(member, site_records.named(organisation, names))
        self.stdout.write(f"{member.user.email} has the role {role} in {organisation}.")
        if member.site_names:
            self.stdout.write(f"They are limited to: {', '.join(member.site_names)}.")
        for name in sorted(set(lookup.sites(organisation)) - set(known)):
            self.stdout.write(f"The site {name} is new, and was added. The others are: {', '.join(known) or 'none'}.")
        if not member.user.has_usable_password():
            self.stdout.write("The account has no password yet. The command reset_link prints a link to set one.")
