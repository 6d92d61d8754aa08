import random

import pytest
from playwright.sync_api import expect

from tests.app.samples import RIGHT
from tests.browser.steps import (
    code_in,
    editor,
    expect_saved,
    fill_in_account,
    follow,
    hold,
    lose_replies,
    open_exercise,
    press,
    register,
    submit,
    write,
)

DRAFT = "mine = 'unfinished'"

BROKEN_STORAGE = {
    "blocked": "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('Denied') } })",
    "full": "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
}
# An outbox entry as the first release left it: no lineage, and a time.
LEAVE_OLD_ENTRY = """async (entry) => {
  const { id, keys: [[owner, key]] } = JSON.parse(document.querySelector("#exercise-data").textContent);
  const cipher = await import(document.querySelector("link[href$='cipher.js']").href);
  const sealer = cipher.managedNonce(cipher.xchacha20poly1305)(cipher.hexToBytes(key));
  const sealed = sealer.encrypt(new TextEncoder().encode(JSON.stringify({ ...entry, time: 0 })));
  localStorage.setItem(`draft ${owner} ${id} ${Math.random()}`, cipher.bytesToHex(sealed));
}"""


def on_server(page):
    return [draft["code"] for draft in page.request.get("/api/exercises/doubling/drafts").json()]


def save_elsewhere(page, code, since=None):
    return page.request.post("/api/exercises/doubling/drafts", data={**(since or {}), "code": code}).json()


def write_saved(page, code=DRAFT):
    write(page, code)
    expect_saved(page)


def expect_settled(page, *drafts):
    """The editor has the first of these, and the server has them all."""
    expect(editor(page)).to_have_text(drafts[0])
    expect_saved(page)
    assert on_server(page) == list(drafts)


def return_to(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def write_unsent(page, code=DRAFT):
    page.route("**/drafts", lambda route: route.abort())
    write(page, code)
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()


def test_a_draft_survives_a_reload_at_once(page):
    open_exercise(page)
    write(page, DRAFT)
    page.reload()
    assert code_in(page) == DRAFT
    expect_saved(page)
    assert on_server(page) == [DRAFT]
    assert page.evaluate("localStorage.length") == 0


def test_a_draft_is_saved_when_the_connection_returns(page):
    open_exercise(page)
    page.context.set_offline(True)
    write(page, DRAFT)
    press(page, "Run")
    expect(page.locator(".outcome")).to_contain_text("cannot be reached")
    expect(page.locator("#save-state")).to_have_text("Not saved yet")
    page.context.set_offline(False)
    expect_saved(page)
    assert on_server(page) == [DRAFT]


def test_an_unsent_draft_survives_closing_the_tab(page):
    open_exercise(page)
    page.context.set_offline(True)
    write(page, DRAFT)
    page.close()
    page.context.set_offline(False)
    later = page.context.new_page()
    open_exercise(later)
    assert code_in(later) == DRAFT


def test_a_draft_survives_an_expired_login_unseen_by_the_next_person(page):
    email = register(page)
    open_exercise(page)
    page.context.clear_cookies()
    write(page, DRAFT)
    expect(page.get_by_text("You are signed out")).to_be_visible()
    open_exercise(page)
    assert "unfinished" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    assert on_server(page) == []
    follow(page, "Sign in")
    fill_in_account(page, email)
    assert code_in(page) == DRAFT
    expect_saved(page)


def test_a_guests_unsent_draft_follows_them_into_an_account(page):
    open_exercise(page)
    write_unsent(page)
    register(page)
    page.unroute("**/drafts")
    open_exercise(page)
    assert code_in(page) == DRAFT


def test_two_tabs_lose_neither_draft(page):
    second = page.context.new_page()
    open_exercise(page)
    open_exercise(second)
    write_unsent(second, "second = 2")
    write(page, "first = 1")
    expect_saved(page)
    second.unroute("**/drafts")
    second.keyboard.press("Control+s")
    expect(second.get_by_text("had a different draft")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(editor(page)).to_have_text("second = 2")
    expect(page.get_by_text("What was here is kept")).to_be_visible()
    follow(second, "earlier drafts")
    press(second, "Restore this draft")
    assert code_in(second) == "first = 1"


def test_signing_out_leaves_nothing_for_the_next_person(page):
    register(page)
    open_exercise(page)
    write(page, DRAFT)
    expect_saved(page)
    other = page.context.new_page()
    other.goto("/account")
    press(other, "Sign out")
    page.wait_for_url("/")
    page.go_back()
    assert code_in(page) != DRAFT


def test_a_damaged_unsent_draft_does_not_keep_the_editor_from_opening(page):
    open_exercise(page)
    owner = page.locator("body").get_attribute("data-owner")
    page.evaluate("(slot) => localStorage.setItem(slot, 'damaged')", f"draft {owner} doubling 1")
    page.reload()
    expect(editor(page)).to_contain_text("def f")


@pytest.mark.parametrize("storage", ["working", *BROKEN_STORAGE])
def test_what_is_typed_after_a_save_survives_a_reload_at_once(page, storage):
    page.add_init_script(BROKEN_STORAGE.get(storage, ""))
    page.on("dialog", lambda dialog: dialog.accept())
    open_exercise(page)
    with page.expect_response(lambda response: response.request.method == "POST"):
        write(page, "half ")
    page.keyboard.insert_text("more")
    page.reload()
    expect_settled(page, "half more")


@pytest.mark.parametrize("hours", [-1, 1])
def test_a_lost_reply_and_a_step_of_the_clock_lose_nothing(page, hours):
    open_exercise(page)
    lose_replies(page, "**/drafts")
    write(page, "half ")
    expect(page.locator("#save-state")).to_have_text("Not saved yet")
    page.route("**/drafts", lambda route: route.abort())
    page.evaluate("(hours) => { const now = Date.now; Date.now = () => now() + 3600e3 * hours }", hours)
    page.keyboard.type("more")
    page.reload()
    assert code_in(page) == "half more"
    page.unroute("**/drafts")
    page.keyboard.press("Control+s")
    expect_settled(page, "half more")
    expect(page.locator("[data-draft-event]:visible")).to_have_count(0)


def test_undoing_an_edit_whose_reply_was_lost_is_saved_too(page):
    open_exercise(page)
    write_saved(page, "half")
    lose_replies(page, "**/drafts")
    page.keyboard.type("x")
    expect(page.locator("#save-state")).to_have_text("Not saved yet")
    page.unroute("**/drafts")
    page.keyboard.press("Backspace")
    expect_settled(page, "half")


def test_a_slow_save_does_not_overtake_a_later_one(page):
    open_exercise(page)
    with hold(page, "**/drafts") as held:
        write(page, "half ")
    late = held[0].request.post_data_json
    page.keyboard.type("more")
    expect(page.locator("#save-state")).to_have_text("Saving…")
    page.reload()
    expect_settled(page, "half more")
    save_elsewhere(page, late["code"], late)
    assert on_server(page) == ["half more"]


def test_a_save_that_hangs_is_sent_again(page):
    page.clock.install()
    open_exercise(page)
    with hold(page, "**/drafts"):
        write(page, DRAFT)
    page.clock.fast_forward(16_000)
    expect(page.get_by_text("did not answer in 15 seconds")).to_be_visible()
    page.keyboard.press("Control+s")
    expect_settled(page, DRAFT)


def test_a_page_made_before_the_last_save_arrived_shows_that_save(page):
    open_exercise(page)
    write_saved(page, "half ")
    stale = page.request.get("/exercises/doubling")
    page.keyboard.type("more")
    expect_saved(page)
    page.route("**/exercises/doubling", lambda route: route.fulfill(response=stale))
    page.reload()
    expect_settled(page, "half more")


def test_two_tabs_offline_each_keep_their_text_through_a_reload(page):
    tabs = {"first": page, "second": page.context.new_page()}
    for tab in tabs.values():
        open_exercise(tab)
    for text, tab in tabs.items():
        write_unsent(tab, text)
    for text, tab in tabs.items():
        tab.reload()
        assert code_in(tab) == text
    for tab in tabs.values():
        tab.unroute("**/drafts")
        tab.keyboard.press("Control+s")
        expect_saved(tab)
    assert set(on_server(page)) == set(tabs)


def test_a_displaced_tab_says_so_and_its_undo_erases_nothing(page):
    open_exercise(page)
    write_saved(page, "mine")
    save_elsewhere(page, "theirs")
    return_to(page)
    expect(page.get_by_text("What was here is kept")).to_be_visible()
    editor(page).press("Control+z")
    expect(editor(page)).to_have_text("mine")
    expect_saved(page)
    assert on_server(page)[:2] == ["mine", "theirs"]
    save_elsewhere(page, "a third")
    page.reload()
    expect(page.get_by_text("What was here is kept")).to_be_visible()


def test_text_left_in_a_closed_tab_does_not_displace_later_work(page):
    open_exercise(page)
    # Going offline is not enough: a closing tab's last save can outlive it, and arrive once the link is back.
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError('Failed to fetch')) }")
    write(page, "left behind")
    page.close()
    later = page.context.new_page()
    save_elsewhere(later, "later work")
    open_exercise(later)
    expect_settled(later, "later work", "left behind")
    expect(later.get_by_text("had a different draft")).to_be_visible()


def test_unsent_drafts_without_a_lineage_are_taken_up(page):
    open_exercise(page)
    stored = save_elsewhere(page, "half ")
    page.evaluate(LEAVE_OLD_ENTRY, {"id": stored["id"], "revision": stored["revision"], "code": "half more"})
    page.evaluate(LEAVE_OLD_ENTRY, {"code": "from another tab"})
    page.reload()
    expect_settled(page, "half more", "from another tab")
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("is_offline", [False, True])
def test_reset_keeps_a_copy(page, is_offline):
    open_exercise(page)
    starter = code_in(page)
    (write_unsent if is_offline else write_saved)(page)
    press(page, "Reset")
    press(page, "Reset the code")
    page.reload()
    assert code_in(page) == starter
    page.unroute("**/drafts")
    page.keyboard.press("Control+s")
    expect_saved(page)
    assert on_server(page) == [starter, DRAFT]


@pytest.mark.parametrize("is_offline", [False, True])
def test_a_guests_starter_code_does_not_displace_the_accounts_draft(page, is_offline):
    email = register(page)
    save_elsewhere(page, DRAFT)
    page.context.clear_cookies()
    open_exercise(page)
    (write_unsent if is_offline else write_saved)(page, code_in(page))
    follow(page, "Sign in")
    page.unroute("**/drafts")
    fill_in_account(page, email)
    expect_settled(page, DRAFT)


def test_a_guests_unsent_text_stays_out_of_an_account_that_declines_their_work(page):
    email = register(page)
    save_elsewhere(page, DRAFT)
    page.context.clear_cookies()
    guests_tab = page.context.new_page()
    open_exercise(guests_tab)
    write_saved(guests_tab, "the guest's")
    write_unsent(guests_tab, "the guest's, unsent")
    page.goto("/sign-in?next=/exercises/doubling")
    page.locator("[name=guest_work][value=decline]").check()
    fill_in_account(page, email)
    guests_tab.unroute("**/drafts")
    guests_tab.keyboard.press("Control+s")
    expect(guests_tab.get_by_text("You are signed out")).to_be_visible()
    page.reload()
    expect_settled(page, DRAFT)


def test_a_text_too_large_to_save_is_not_called_saved_or_thrown_away(page):
    open_exercise(page)
    write(page, "#" * 70_000)
    expect(page.locator("#save-state")).to_have_text("Not saved")
    press(page, "Reset")
    press(page, "Reset the code")
    expect(page.get_by_text("An earlier draft cannot be saved")).to_be_visible()
    page.reload()
    press(page, "Put it in the editor")
    expect(editor(page)).to_contain_text("####")
    expect(page.locator("#save-state")).to_have_text("Not saved")


@pytest.mark.parametrize("storage", BROKEN_STORAGE)
def test_without_storage_the_workspace_works_and_does_not_claim_to_keep_a_draft(page, storage):
    page.add_init_script(BROKEN_STORAGE[storage])
    open_exercise(page)
    page.get_by_role("separator", name="Width").press("ArrowLeft")
    submit(page, RIGHT, "Accepted")
    write_unsent(page)
    notice = page.locator("[data-draft-state=failed]")
    assert "keep this tab open" in notice.inner_text() and "is kept" not in notice.inner_text()


def test_no_word_is_lost_whatever_two_tabs_and_a_bad_link_do(page):
    def relay(route):
        if link[0] == "loses replies":
            route.fetch()
        route.continue_() if link[0] == "works" else route.abort()

    chance, link, words = random.Random(1), ["works"], []
    tabs = [page, page.context.new_page()]
    page.context.route("**/drafts", relay)
    for tab in tabs:
        open_exercise(tab)
    for step in range(10):
        tab, link[0] = chance.choice(tabs), chance.choice(["works", "loses replies", "is down"])
        editor(tab).press("Control+End")
        words.append(f"<{step}>")
        tab.keyboard.insert_text(words[-1])
        chance.choice([open_exercise, return_to, return_to, lambda tab: tab.reload()])(chance.choice(tabs))
    link[0] = "works"
    for tab in tabs:
        editor(tab).press("Control+s")
        expect_saved(tab)
    kept = on_server(page)
    assert [word for word in words if word not in "".join(kept)] == []
    assert all(any(draft.startswith(code_in(tab)) for draft in kept) for tab in tabs)
