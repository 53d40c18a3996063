import pytest
from django.template import Context, Template, TemplateDoesNotExist

PAGE = "{% load table %}<b>{% include game|game_part:name %}</b>"


@pytest.mark.parametrize(("game", "words"), [("conduct", "<b>lap 2, step 3</b>"), ("dilemma", "<b>step 7</b>")])
def test_a_page_includes_one_part_of_the_game_that_it_names(game, words):
    seat = {"position": 7, "lap": 2, "field": 3}
    assert Template(PAGE).render(Context({"game": game, "name": "position", "seat": seat})) == words


def test_a_part_that_a_game_lacks_is_an_error_that_names_it():
    with pytest.raises(TemplateDoesNotExist, match=r"write_link of conduct/parts\.html"):
        Template(PAGE).render(Context({"game": "conduct", "name": "write_link"}))
