from django import template
from django.db.models import Exists

from accounts.models import Organisation
from sessions.models import Programme

register = template.Library()


@register.filter
def keeps_a_register(organisation: Organisation) -> bool:
    """Until it does, the menu has no entry for it."""
    kept = (
        Exists(organisation.workshops.filter(keeps_register=True, rehearsal=False))
        | Exists(organisation.programmes.filter(keeps_register=True))
        | Exists(organisation.staff_list.all())
    )
    return Organisation.objects.filter(kept, pk=organisation.pk).exists()


@register.filter
def has_a_register(programme: Programme) -> bool:
    """A workshop that was added later may have kept one."""
    return programme.keeps_register or programme.workshops.filter(keeps_register=True).exists()
