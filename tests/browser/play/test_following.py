from playwright.sync_api import expect

from tests.api import Room
from tests.browser.chromium import HOST
from tests.browser.stage import PROJECTOR


def test_the_console_follows_on_a_socket_and_the_rooms_screen_by_polling_where_sockets_are_blocked(stage):
    room = Room.set_up(stage.api, tables=2)
    room.join("Amina")
    console, heard = stage.owners_laptop(), []
    console.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    console.goto(stage.home + room.path)
    link = stage.link(blocks_sockets=True)
    screen = stage.open(PROJECTOR, f"http://{HOST}:{link.port}{console.locator('#show').get_attribute('href')}")
    console.locator("#menu > summary").click()
    console.get_by_text("Send a message").click()
    console.get_by_label("A message to the screens").fill("Tea at")

    with (
        screen.expect_response(lambda answer: answer.url.endswith("/follow/")),
        console.expect_request(lambda sent: "/tables/?" in sent.url and bool(sent.headers.get("ticket"))),
    ):
        room.join("Jonas")
    expect(console.locator("#headcount")).to_contain_text("2 people")
    expect(screen.get_by_text("2 people are here")).to_be_visible()
    assert '{"stale": true}' in heard
    expect(console.get_by_label("A message to the screens")).to_have_value("Tea at")
    expect(console.get_by_label("A message to the screens")).to_be_focused()


def test_a_change_of_stage_does_not_call_back_a_game_master_who_is_leaving_the_console(stage):
    room = Room.set_up(stage.api)
    console, held = stage.owners_laptop(room.path), []
    console.route("**/signs/", lambda route: held.append(route))
    with console.expect_request("**/signs/"):
        console.evaluate("setTimeout(() => location.assign('signs/'))")
    room.join("Amina")
    for _time in range(2):  # it asks again only if it has not reloaded
        console.wait_for_event("response", lambda answer: "hx-refresh" in answer.headers)
    held[0].continue_()
    console.wait_for_url("**/signs/")
