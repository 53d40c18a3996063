from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from accounts.models import Organisation


class RegisterConfig(AppConfig):
    name = "register"

    def ready(self) -> None:
        from decks.studio.identifying.names import NAME_LISTS

        NAME_LISTS.append(_staff_names)


def _staff_names(organisation: "Organisation", within: list[str] | None) -> Iterable[str]:
    staff = organisation.staff_list.all()
    return (staff if within is None else staff.filter(site__name__in=within)).values_list("name", flat=True)
