"""Every route, tried by those who must not get in. A route that is not listed here fails the test."""

from django.test import Client
from django.urls import reverse

from sessions.live.following.endpoints import POLL_PATH
from sessions.live.routing import socket_routes
from tests.config.addresses import ARGUMENTS, all_routes, statuses
from tests.config.routes import API_ROUTES, BY_SECRET, DEVICE_ROUTES, LAPTOP_PAGES, PAGES, PUBLIC, SOCKETS, TICKET_POLL


def test_every_route_is_listed():
    listed = [*PUBLIC, *BY_SECRET, *PAGES, *API_ROUTES, *DEVICE_ROUTES]
    assert sorted(map(str, (name for name, _arguments in all_routes()))) == sorted(listed)
    assert [str(route.pattern) for route in socket_routes] == SOCKETS
    assert POLL_PATH == TICKET_POLL


def test_strangers_and_players_are_sent_to_sign_in(ours):
    player = Client()
    player.cookies["device"] = ours.device_token
    for name in PAGES:
        assert statuses(Client(), ours.url(name)) == {"sign in"}, name
        assert statuses(player, ours.url(name), ours.device_token) == {"sign in"}, name


def test_to_another_organisation_our_pages_do_not_exist(ours, outsider):
    for name in PAGES:
        assert statuses(outsider.pages, ours.url(name)) == {404}, name
        if any(argument.endswith("_id") for argument in ARGUMENTS[name]):  # nor do our things, under their own address
            assert statuses(outsider.pages, ours.url(name, organisation="other")) == {404}, name


def test_each_page_opens_to_its_role_alone(ours, owner, game_master, manager, settings):
    for name, role in PAGES.items():
        for person in (owner, game_master, manager):
            found = statuses(person.pages, ours.url(name))
            if person is owner and name in LAPTOP_PAGES and settings.IS_HOSTED:
                assert found == {404}, name
            elif person is owner:
                assert not found & {403, 404, 500, "sign in"}, name
            else:
                assert (found == {403}) is (role not in {"member", person.member.role}), name


def test_the_api_needs_a_members_token_of_this_organisation(ours, owner, manager, outsider):
    for name, (role, thing) in API_ROUTES.items():
        url = ours.url(name)
        for client, token in [
            (Client(), None),
            (Client(), "wrong"),
            (Client(), ours.device_token),
            (owner.pages, None),
        ]:
            assert statuses(client, url, token) == {401}, name
        assert (statuses(Client(), url, manager.api.token) == {403}) is (role == "game_master"), name
        if thing:
            assert statuses(Client(), url, outsider.api.token) == {404}, name
            assert 404 not in statuses(Client(), url, owner.api.token), name


def test_device_routes_need_a_devices_token(ours, owner):
    for name in DEVICE_ROUTES:
        for token in (None, "wrong", owner.api.token):
            assert statuses(owner.pages, reverse(name), token) == {401}, name


def test_a_wrong_secret_opens_nothing(ours, outsider):
    for name in BY_SECRET:
        for client, guess in [(Client(), "wrong"), (Client(), ours.device_token), (outsider.pages, "wrong")]:
            assert statuses(client, reverse(name, args=[guess, 1][: len(ARGUMENTS[name])])) == {404}, name


def test_public_pages_say_nothing_of_an_organisation(ours, outsider):
    for name, arguments in PUBLIC.items():
        for client in (Client(), outsider.pages):
            response = client.get(reverse(name, args=arguments), follow=True)
            assert response.status_code < 500, name
            assert not any(word in response.text for word in ("River Relief", "Spring", "Amina", "owner@")), name
