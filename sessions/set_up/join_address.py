"""The address in a workshop's QR codes."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from accounts.addresses import EVERY_INTERFACE, choices, http_url, is_loopback, laptop_addresses
from accounts.links import local_url
from sessions.models import Table, Workshop
from sessions.play import writer


def keep_current(workshop: Workshop, request: HttpRequest) -> None:
    """A workshop is often set up on one network and played on another."""
    options = choices(request)
    if workshop.address not in options and (settings.PUBLIC_URL or not _is_name(workshop.address)):
        choose(workshop, options[0])


def follow(workshop: Workshop, request: HttpRequest) -> None:
    """For a screen that stays open while the network changes, and that anyone with its link can ask for.

    It takes only an address of this computer's own, never one from the request. It goes on looking for a likelier one,
    or a moment without Wi-Fi would leave a virtual adapter's address in the QR codes.
    """
    if settings.PUBLIC_URL or workshop.ended_at or not workshop.address or _is_name(workshop.address):
        return
    options = choices(request)
    if workshop.address_is_guessed or workshop.address not in options:
        own = (http_url(host, urlsplit(local_url()).port or 80) for host in laptop_addresses())
        likeliest = next((address for address in own if address in options), workshop.address)
        if likeliest != workshop.address:
            choose(workshop, likeliest, is_guess=True)


def choose(workshop: Workshop, address: str, *, is_guess: bool = False) -> None:
    workshop.address, workshop.address_is_guessed, workshop.phone_got_through = address, is_guess, False
    workshop.save(update_fields=["address", "address_is_guessed", "phone_got_through"])
    writer.update_all_unread(Table.objects.filter(workshop=workshop))


def _is_name(url: str) -> bool:
    """A name, unlike a number, may lead here on any network."""
    try:
        ip_address(urlsplit(url).hostname or EVERY_INTERFACE)
    except ValueError:
        return not is_loopback(url)
    return False
