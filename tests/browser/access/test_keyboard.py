"""One player has only a keyboard and a screen reader. The others play through the API."""

from playwright.sync_api import expect

from tests.api import Room, marks, play_question
from tests.browser.stage import LAPTOP, WITH_MOTION, in_phase
from tests.cards import deck, dilemma_decks, whom_scenario, wild

# Writes down what is added to the page's live region, which is in a closed shadow root.
LISTEN = """
window.heard = [];
const attach = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  const root = attach.call(this, options);
  new MutationObserver((changes) => changes.filter(({ target }) => target.ariaLive).forEach(({ addedNodes }) =>
    addedNodes.forEach((node) => heard.push(node.textContent.replace(/\\s+/g, " ")))
  )).observe(root, { childList: true, subtree: true });
  return root;
};"""
MOST_TABS = 30


class Player:
    def __init__(self, stage, room):
        self.room, self.page = room, stage.open(LAPTOP | WITH_MOTION, "/join/")
        self.page.add_init_script(LISTEN)
        for label, text in [("The code on the screen", room.workshop["code"]), ("Your first name", "Amina")]:
            expect(self.page.get_by_label(label)).to_be_focused()
            self.type(text + "\n")
        in_phase(self.page, "lobby")

    def type(self, text):
        self.page.keyboard.type(text)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, control):
        expect(control).to_be_visible()
        for _ in range(MOST_TABS):
            if control.evaluate("(control) => control === document.activeElement"):
                return control
            self.keys("Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, name):
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        self.tab_to(self.page.get_by_role("button", name=name))
        self.keys("Enter")

    def unfold(self, name):
        summary = self.tab_to(self.page.locator("summary", has_text=name))
        self.keys("Enter")
        return summary

    def pick(self, field, number):
        """From the first, which is where Tab enters the group."""
        self.tab_to(self.page.locator(f"input[name={field}]").first)
        self.keys("Space", *["ArrowDown"] * (number - 1))

    def catch_up(self):
        expect(self.page.locator("#live")).to_have_attribute("data-version", str(self.room.projector["version"]))

    def hears(self, *phrases):
        """Since the last call, there was one announcement, and it has each of these once."""
        self.page.wait_for_function("() => heard.length")
        [announcement] = self.page.evaluate("heard.splice(0)")
        assert [announcement.count(phrase) for phrase in phrases] == [1] * len(phrases), announcement

    def hears_nothing(self):
        self.catch_up()
        assert self.page.evaluate("heard") == []


def test_code_of_conduct(stage):
    room = Room.set_up(stage.api, deck(whom_scenario(), whom_scenario("storm"), wild()), length=4)
    amina = Player(stage, room)
    page, jonas, priya = amina.page, room.join("Jonas"), room.join("Priya")
    room.start()
    amina.hears("Your turn")
    amina.press("Draw a card")
    amina.hears("In private", "Situation driver")
    amina.pick("option", 1)
    amina.press("Answer in private")
    amina.hears("Whom would you tell?")

    amina.tab_to(page.get_by_label("Whom would you tell?"))
    amina.type("Secur")
    room.control("pause")
    amina.hears("has paused the game")
    room.control("resume")
    amina.hears("Whom would you tell?")
    expect(page.get_by_label("Whom would you tell?")).to_have_value("Secur")
    amina.press("That is who")
    amina.hears("what do you do?")
    amina.pick("option", 2)
    amina.press("Choose option 2")
    amina.hears("You have chosen", "Waiting for Jonas and Priya to bet")

    choice = amina.unfold("See your choice")
    jonas.play("bet", option=2, stake=1)
    amina.hears_nothing()
    priya.play("bet", option=1, stake=1)
    amina.hears("All bets are in")
    expect(choice).to_be_focused()
    expect(page.get_by_text("Option 2", exact=True)).to_be_visible()
    amina.press("Reveal")
    amina.hears("You chose", "1 player guessed right. You move 1.")
    amina.press("Done talking")
    amina.hears("Waiting for Jonas to draw")

    amina.unfold("Add a note")
    note = amina.tab_to(page.get_by_label("Your note"))
    amina.type("Ask the ")
    jonas.play("draw")
    amina.hears("In private", "Situation storm")
    jonas.play("name_contact", contact=None)
    jonas.play("choose", option=3)
    amina.hears_nothing()
    amina.type("drivers")
    expect(note).to_have_value("Ask the drivers")
    amina.press("Skip")
    amina.hears("What will Jonas do?")
    amina.pick("option", 3)
    amina.pick("stake", 4)
    priya.play("bet", option=1, stake=1)
    amina.hears_nothing()
    expect(page.locator("[name=stake][value='4']")).to_be_focused()
    amina.press("Bet 4 on option 3")
    amina.hears("Your bet is in")
    jonas.play("reveal")
    amina.hears(
        "Jonas chose",
        "The choice: Drive yourself",
        "Our policy: Stay",
        "You guessed right",
        "Amina has reached the finish!",
    )
    jonas.play("next")
    amina.hears("You win!")


def test_dilemma(stage):
    room = Room.set_up(stage.api, *dilemma_decks(), game="dilemma", length=4, triangles=[2])
    amina = Player(stage, room)
    page, jonas, priya = amina.page, room.join("Jonas"), room.join("Priya")
    room.start(first_seat=1)
    amina.hears("Waiting for Jonas to draw")
    jonas.play("draw")
    amina.hears("Read the question aloud", "Question gas?", "Secret-answer")
    amina.press("Not right")
    amina.hears("Read clue 1 aloud", "Secret-clue-1")
    expect(page.get_by_role("button", name="Not right")).to_be_focused()
    amina.press("Not right")
    amina.hears("Read clue 2 aloud")
    priya.play("doubt")
    amina.hears("Was Jonas close enough?")
    priya.play("vote", right=False)
    amina.hears_nothing()
    amina.press("I vote not right")
    amina.hears("Missed.", "0 for, 2 against")
    jonas.play("next")
    amina.hears("Waiting for Priya to draw")
    play_question([jonas, jonas, priya], False, False, False)
    amina.catch_up()
    assert "Your turn" in page.evaluate("heard.splice(0)")[-1]

    amina.press("Draw a question")
    amina.hears("Question gas?", "Answer aloud.")
    priya.play("judge", right=True)
    amina.hears("You stop on a warning triangle")
    amina.press("Done talking")
    amina.hears("You are on a warning triangle")
    amina.press("Draw a dilemma")
    amina.hears("You lead the debate.", "Situation dam.")
    amina.press("Start the five minutes")
    amina.hears("You judge too.")
    amina.press("+1 minute")
    expect(page.get_by_role("timer")).to_contain_text("5:5")
    expect(page.get_by_role("button", name="+1 minute")).to_be_focused()
    amina.hears_nothing()
    amina.press("End and judge")
    amina.hears("Judge the argument")
    for criterion in marks("aaa"):
        amina.pick(criterion, 1)
    amina.press("Send my vote")
    amina.hears("wins the debate for A")
    amina.unfold("The board in words")
    expect(page.locator(".overview details")).to_contain_text("Amina · step 2")
    expect(page.get_by_text("A warning triangle is on step 2. The centre is step 4.")).to_be_visible()
    room.end()
    amina.hears("win")
