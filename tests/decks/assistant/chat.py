"""Uses either of the assistant's pages as a person does."""

import lxml.html

from tests.forms import filled


def request_on(response):
    return lxml.html.fromstring(response.text).get_element_by_id("request-text").text_content()


def preview(person, url, answer, **typed):
    address, values = filled(person.pages.get(url).text, url, "#assistant", answer=answer, **typed)
    return person.pages.post(address, values | {"once": ""})


def save(person, url, previewed):
    return person.pages.post(*filled(previewed.text, url, "[name=save]"))


def problems(previewed):
    return " ".join(problem.message for problem in previewed.context["plan"].problems)
