"""What a game master does on the console."""

from playwright.sync_api import expect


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


def in_stage(console, name):
    """An open console reloads itself for a stage that it did not begin. That would cut off a `goto`."""
    expect(console.locator(".stages [aria-current]")).to_contain_text(name)
    console.wait_for_load_state()


def lead_on(console, words):
    """Presses the main button, once it has these words."""
    button = console.locator(".button.main", has_text=words)
    expect(button).to_be_visible()  # it may come with a reload, which is not the navigation to wait for
    console.wait_for_load_state()
    with console.expect_navigation():
        button.click()


def end_with_no_discussion(console):
    """Once play is over."""
    lead_on(console, "Start the debrief")
    console.get_by_text("Jump to a step").click()
    console.get_by_role("button", name="Proposed changes").click()
    lead_on(console, "End and open the report")
