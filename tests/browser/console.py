"""What a game master does on the console."""


def code_on(console):
    return console.locator("#headcount .code").inner_text().replace(" ", "")


def open_the_menu(console):
    console.locator("#menu > summary").click()


def from_the_menu(console, link):
    open_the_menu(console)
    console.locator("#menu").get_by_role("link", name=link).click()


def write_a_message(console, text):
    open_the_menu(console)
    console.get_by_text("Send a message").click()
    console.get_by_label("A message to the screens").fill(text)


def lead_on(console, words):
    """Presses the main button, once it has these words."""
    with console.expect_navigation():
        console.locator(".button.main", has_text=words).click()


def end_with_no_discussion(console):
    """Once play is over."""
    lead_on(console, "Start the debrief")
    console.get_by_text("Jump to a step").click()
    console.get_by_role("button", name="Proposed changes").click()
    lead_on(console, "End and open the report")
