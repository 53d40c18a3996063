import io
import re
from datetime import date, timedelta
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags
from pypdf import PdfReader

from reports.actions import lifecycle
from reports.findings.shortening import cut_in_the_middle, quoted_position
from reports.models import Action, Debrief, FollowUp, ProposedChange
from sessions.models import Evaluation, Workshop
from tests.api import Room, play_debate, play_question, play_scenario
from tests.cards import deck, dilemma, dilemma_decks, quiz, scenario, whom_scenario
from tests.programmes.every_site import programme_at, set_change
from tests.reports.exports.exported import download, pdf_text, workbook
from tests.reports.findings.test_findings import play_turn
from tests.sessions.play.worlds import phone_page

DUE = date(2020, 3, 4)
GIFT = scenario("gift", tags=["Money"])  # the policy is option 2


def wordy(letters):
    return ("we do it as he or she is to " * 99)[:letters].strip()


def page_of(person, room, name="", language="en"):
    return person.pages.get(f"{person.home}{room.path}report/{name}", headers={"Accept-Language": language})


def words_on(page):
    return unescape(strip_tags(page.text.replace("<", " <"))).split()


def tabs_on(page):
    return re.findall(r">([^<>]+)</a>", re.search(r'(?s)<nav class="tabs".*?</nav>', page.text)[0])


def workshop_of(room):
    return Workshop.objects.get(pk=room.workshop["id"])


def close_pulse(workshop, *before_and_after, day=30, card=GIFT):
    cards = [card | {"before": before} for before, _after in before_and_after]
    shown = [[4, 2, 1], *(after for _before, after in before_and_after)]
    workshop.pulses.create(day=day, status="closed", closed_on=DUE, changes=[wordy(200)], cards=cards, shown=shown)


@pytest.fixture(scope="module")
def room(lasting_game_master):
    room = Room.playing(lasting_game_master.api, deck(GIFT), seats=5)
    play_scenario(room.devices, would=[1, 1, 1, 1, 2])
    room.end()
    return room


def wordy_conduct(api):
    texts = {"options": [f"{n} {wordy(190)}" for n in "1234"], "source": wordy(100), "contact_role": wordy(60)}
    room = Room.playing(api, deck(*(scenario(key, text=f"{key} {wordy(490)}", **texts) for key in "ab")), seats=5)
    for turn in range(5):
        play_scenario(room.devices, would=[1, 1, 2, 3, 4] if turn < 2 else ())
    return room


def wordy_dilemma(api):
    question = quiz("a", text=wordy(290), answer=wordy(190), tags=[wordy(40)])
    debate = dilemma(text=wordy(490), position_a=wordy(190), position_b=wordy(180))
    room = Room.playing(
        api, deck(question, kind="quiz"), deck(debate, kind="dilemma"), game="dilemma", seats=5, triangles=[2]
    )
    for sides in ("aab", "aaa"):
        play_question(room.devices, True)
        play_debate(room.devices, sides)
    return room


@pytest.mark.parametrize("play", [wordy_conduct, wordy_dilemma])
def test_the_whole_page_is_under_450_words_and_the_pdfs_brief_is_one_page(owner, organisation, play):
    room = play(owner.api)
    room.end()
    Workshop.objects.update(title=wordy(200), ended_at=timezone.now() - timedelta(days=95), keeps_register=True)
    programme = programme_at(organisation, f"At {wordy(96)}", title=wordy(200))
    Workshop.objects.update(site=f"At {wordy(96)}", programme=programme)
    set_change(programme, owner.member)
    workshop = workshop_of(room)
    organisation.name, organisation.made_up = "The Association for Relief and Aid of the River and the Coast", True
    organisation.save()
    FollowUp.objects.update_or_create(workshop=workshop, defaults={"summary": wordy(2000)})
    workshop.notes.create(kind="idea", text=wordy(500))
    agreed = workshop.conclusions.create(card=workshop.cards.last(), text=wordy(500))
    ProposedChange.objects.create(workshop=workshop, title=wordy(200), conclusion=agreed)
    debrief = Debrief.objects.create(workshop=workshop, card_numbers=[], vote="closed", dots={str(agreed.pk): 15})
    for _voter in range(5):
        debrief.receipts.create(passed=False)
    close_pulse(workshop, *[([4, 1, 0, 0], [1, 6, 0, 0])] * 3, card=GIFT | {"text": wordy(500)})
    counts = []
    for number in (5, 60):
        Action.objects.bulk_create(
            Action(workshop=workshop, title=wordy(200), owner_name=wordy(100), due=date(2099, 1, 1))
            for _action in range(number)
        )
        with CaptureQueriesContext(connection) as queries:
            page = page_of(owner, room)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "62 more changes" in page.text
    for language in ("en", "fr", "es", "ar"):
        assert len(words_on(page_of(owner, room, language=language))) < 450, language
    assert wordy(2000) in page_of(owner, room, "findings/").text
    Action.objects.filter(pk__in=list(workshop.actions.values_list("pk", flat=True)[4:])).delete()
    pages = PdfReader(io.BytesIO(download(owner, room, "pdf").content)).pages
    first, second = (" ".join(page.extract_text().split()) for page in pages[:2])
    assert all(words in first for words in ("Due 1 Jan 2099", "Since the workshop", "What we learnt", "only a hint"))
    assert "Changes" in first
    assert second.startswith("The game master's summary")


def test_it_lists_the_readers_own_changes_first(room, game_master, manager):
    def plan(title, due=date(2099, 1, 1), email="amina@example.org", origin=""):
        return lifecycle.create(workshop_of(room), game_master.member, lifecycle.Plan(title, due, "", email), origin)

    verified, to_check = plan("Verified", DUE), plan("To check")
    plan("Later"), plan("Late", DUE, origin="finding:gap"), plan("Theirs", email="manager@example.org")
    for action in (verified, to_check):
        lifecycle.complete(action, None, lifecycle.Evidence("Done."))
    lifecycle.verify(verified, manager.member)
    page, for_game_master = page_of(manager, room), page_of(game_master, room)
    assert [[change.title for change in shown.context["brief"].changes] for shown in (page, for_game_master)] == [
        ["To check", "Theirs", "Late", "Later"],
        ["Late", "To check", "Later", "Theirs"],
    ]
    for words in ("1 of 5 changes verified", "Check it", "For you", "1 more change", "It became an action"):
        assert words in page.text
    assert "Check it" not in for_game_master.text
    assert "origin=finding:gap" not in page_of(manager, room, "findings/").text


def test_a_page_with_nothing_to_show_is_left_out(room, game_master, manager):
    assert tabs_on(page_of(manager, room)) == ["In brief", "Every card", "Themes", "How it is counted"]
    unplayed = Room.playing(game_master.api)
    unplayed.end()
    page = page_of(manager, unplayed)
    assert tabs_on(page) == ["In brief", "How it is counted"]
    assert "ended before any card was played" in page.text
    assert not any(heading in page.text for heading in ("What we learnt", "Since the workshop"))
    for name in ("cards/", "notes/", "themes/", "pulses/", "findings/"):
        assert page_of(manager, unplayed, name).url.endswith("/report/")


# Two-sided Fisher's test, worked out apart: 0 and 6 of 6 give 2 / 924 = 0.002.
# 0 of 5 and 5 of 6 give 2 * 6 / 462 = 0.026, which is clear alone, and not among three comparisons.
@pytest.mark.parametrize(
    ("pairs", "differences", "sentence"),
    [
        ([([5, 0, 0, 0], [1, 5, 0, 0])], ["rise"], "A rise that chance does not explain."),
        ([([5, 0, 0, 0], [1, 5, 0, 0])] * 3, ["unclear"] * 3, "Any difference could be chance."),
        (
            [([4, 1, 0, 0], [2, 4, 0, 0]), ([0, 6, 0, 0], [6, 0, 0, 0]), ([5, 0, 0, 0], None)],
            ["unclear", "fall", None],
            "A fall that chance does not explain.",
        ),
    ],
)
def test_a_pulse_is_a_rise_or_fall_only_if_chance_does_not_explain_it(room, manager, pairs, differences, sentence):
    close_pulse(workshop_of(room), *pairs)
    (pulse,) = manager.api.get(f"{room.path}report/")["pulses"]
    assert [card["difference"] for card in pulse["cards"]] == differences
    cells = " ".join(str(cell.value) for row in workbook(manager, room)["Pulses"] for cell in row)
    for text in (page_of(manager, room).text, page_of(manager, room, "pulses/").text, cells, pdf_text(manager, room)):
        assert sentence in text


def test_a_pulse_is_corrected_for_the_scenarios_that_it_did_not_ask(game_master):
    room = Room.playing(game_master.api, deck(GIFT, scenario("lift")), seats=5)
    for would in ([1] * 5, [2] * 5):
        play_scenario(room.devices, would=would)
    room.end()
    close_pulse(workshop_of(room), ([5, 0, 0, 0], [1, 5, 0, 0]))  # 0.026, twice
    assert game_master.api.get(f"{room.path}report/")["pulses"][0]["cards"][0]["difference"] == "unclear"


def test_a_pulse_with_no_figure_gets_no_section(room, manager):
    workshop_of(room).pulses.create(day=30, status="closed", closed_on=DUE, changes=["A register"], shown=[None])
    page = page_of(manager, room).text
    assert "Since the workshop" not in page
    assert "Why the pulse has no figures" in page
    assert "No figure from the pulse" in page_of(manager, room, "pulses/").text


def test_a_long_text_is_cut_after_a_whole_sentence(room, manager):
    sentence = "We do it as he or she is to do it."  # 11 words, and a text may keep 45
    FollowUp.objects.update_or_create(workshop=workshop_of(room), defaults={"summary": f"{sentence} " * 9})
    assert page_of(manager, room).context["brief"].summary == " ".join([sentence] * 4) + "\N{NO-BREAK SPACE}…"


@pytest.mark.parametrize(
    ("words", "kept"),
    [(11, "You drive. It is late. A man waves. He is armed."), (9, "You drive. … A man waves. He is armed.")],
)
def test_a_card_that_is_too_long_keeps_its_opening_and_its_point(words, kept):
    assert cut_in_the_middle("You drive. It is late. A man waves. He is armed.", words) == kept


def test_a_pulse_quotes_the_policy_that_it_asked_about(room, manager):
    close_pulse(workshop_of(room), ([4, 1, 0, 0], [1, 6, 0, 0]))
    assert page_of(manager, room).context["brief"].since.detail == "“Send it back”"


def test_a_role_with_no_holder_is_a_task_in_the_readers_language(game_master, manager):
    card = whom_scenario(source="Travel rules, 4.2") | {"contact_role": "Security focal point"}
    room = Room.playing(game_master.api, deck(card), seats=5)
    play_turn(room.devices, 1, [1] * 4, would=[1, 1, 1, 1, 2])
    room.end()
    page = page_of(game_master, room).text
    assert 'directory/">Name someone as Security focal point' in page
    assert "Only 1 of 5 would follow our policy: “Stay, and call Security focal point”" in page
    assert "Travel rules, 4.2 · Situation driver." in page
    assert "names nobody" not in page
    assert "Name someone" not in page_of(manager, room).text
    assert page_of(game_master, room, language="fr").context["brief"].vacant_roles == "Point focal sécurité"
    assert "Security focal point" not in page_of(manager, room, "findings/", "ar").text.split("finding:gap")[1]
    plan = lifecycle.Plan("Name one", DUE, "Director", "")
    lifecycle.create(workshop_of(room), game_master.member, plan, "finding:contacts")
    assert "Name someone" not in page_of(game_master, room).text


@pytest.mark.parametrize(("at_once", "keys"), [(4, ["knowledge", "question"]), (5, [])])
def test_dilemma_leads_with_a_question_only_if_it_was_hard(game_master, at_once, keys):
    room = Room.playing(game_master.api, *dilemma_decks(), game="dilemma", seats=5, triangles=[])
    for turn in range(6):
        play_question(room.devices, *[True] if turn < at_once else [False, True])
    assert [finding["key"] for finding in room.report()["findings"]] == ["knowledge", "question"]
    assert [headline.finding.key for headline in page_of(game_master, room).context["brief"].headlines] == keys


def test_a_position_is_quoted_without_its_reasons():
    assert quoted_position("Build it, e.g. next year. The town needs power.") == "“Build it, e.g. next year”"


def test_it_counts_the_programmes_changes_for_its_own_site(room, game_master, manager):
    programme = programme_at(manager.member.organisation, "Coast", "Hills")
    Workshop.objects.filter(pk=room.workshop["id"]).update(site="Coast", programme=programme)
    assert "changes for this site" not in page_of(manager, room).text
    for status in ("verified", "open", "dropped"):
        Action.objects.filter(pk=set_change(programme, game_master.member, status)["Coast"].pk).update(status=status)
    line = "The programme's changes for this site: 1 of 2 verified"
    assert f'/programmes/{programme.pk}/changes/">{line}' in unescape(page_of(manager, room).text)
    assert "changes for this site: 1 of 2 verified" in pdf_text(manager, room)


def test_it_says_its_site_and_leads_to_its_programme(room, manager):
    programme = programme_at(manager.member.organisation, "Coast")
    Workshop.objects.filter(pk=room.workshop["id"]).update(site="Coast", programme=programme)
    page = page_of(manager, room)
    assert "Coast · 5 people" in " ".join(words_on(page))
    assert f'/programmes/{programme.pk}/"><bdi>Conduct 2027' in page.text
    assert "workshop report · coast" in pdf_text(manager, room).lower()


def test_with_no_scenario_to_compare_the_brief_says_who_noticed_a_change(room, manager):
    close_pulse(workshop_of(room), ([4, 1, 0, 0], [1, 6, 0, 0]))
    close_pulse(workshop_of(room), day=90)
    assert "After 90 days, 4 of 7 had noticed this change." in page_of(manager, room).text


def test_one_evaluators_comment_reaches_the_report_without_their_marks(game_master, manager):
    room = Room.playing(game_master.api)
    eva = room.join("Eva", part="evaluator")
    assert "only if at least 5 evaluators send a form" in phone_page(eva)
    eva.ask("evaluate", comment="Two people did all the talking", **dict.fromkeys(Evaluation.MARKS, 2))
    room.end()
    assert "Read 1 new note" in page_of(game_master, room).text
    assert "Notes" not in tabs_on(page_of(manager, room))
    workshop_of(room).notes.update(status="approved")
    page = page_of(manager, room, "notes/").text
    for words in ("How the tables talked", "Two people did all the talking", "Make this an action"):
        assert words in page
    assert "Everyone had a say" not in page
    assert "Two people did all the talking" in pdf_text(manager, room)
