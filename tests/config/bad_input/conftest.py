import pytest

from tests.config.bad_input.api_calls import sound_calls
from tests.conftest import person


@pytest.fixture(scope="module")
def calls(lasting_game_master):
    owner = person(lasting_game_master.member.organisation, "owner@example.org", "owner")
    return sound_calls(lasting_game_master.api, owner.api.token)
