import pytest

from tests.conftest import person
from tests.programmes.set_up.making import programme_of


@pytest.fixture
def programme(game_master):
    return programme_of(game_master, "Coast", "Delta")


@pytest.fixture
def at_coast(organisation, programme):
    """A game master who is limited to Coast."""
    limited = person(organisation, "coast@example.org", "game_master")
    limited.member.sites.add(organisation.sites.get(name="Coast"))
    return limited
