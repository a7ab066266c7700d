"""Push in the page. The browser can reach no push service, so its subscription is a stand-in."""

import json
import os
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from kabal_client import connect
from kabal_server.news import keys
from tests.support.apt import apt_install
from tests.support.browser.visitors import FLAGS, LAN_HOST, SMALL_PHONE, button, check_screen, see
from tests.support.challenges import challenge_by, take
from tests.support.push_service import PushService
from tests.support.servers import PATIENCE, eventually

OFFER = "Tell me when friends play"
_SUBSCRIBE = """{
    const made = {toJSON: () => (%s), unsubscribe: async () => delete sessionStorage.subscribed};
    PushManager.prototype.subscribe = async (asked) => {
        window.asked = asked;
        sessionStorage.subscribed = true;
        return made;
    };
    PushManager.prototype.getSubscription = async () => sessionStorage.subscribed ? made : null;
}"""
# No test can click the system's own notification, and without a click no window may be opened.
_CLICK = """async () => {
    const [notification] = await registration.getNotifications();
    return new Promise(opened => {
        clients.openWindow = opened;
        dispatchEvent(new NotificationEvent("notificationclick", {notification}));
    });
}"""
# Listing notifications while one is on its way can make Chromium forget it, so wait until it is up.
_NOTE_SHOWING = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...given) => show(...given).then(() => self.isShown = true);
}"""
_SHOWN = "async () => (await registration.getNotifications()).map(it => [it.title, it.body])"
_IS_OFF = "() => !sessionStorage.subscribed"


def is_a_subscription(reply):
    return reply.request.method == "POST" and reply.url.endswith("/api/me/push")


@pytest_asyncio.fixture(loop_scope="session")
async def phone(chromium_program, console, tmp_path):
    """In the whole browser, since the headless shell has no notifications."""
    if not shutil.which("chromium"):
        apt_install("chromium")
    if not (program := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("There is no chromium")
    nowhere_else = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    async with async_playwright() as playwright:
        context = await playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            executable_path=program,
            args=[*FLAGS, nowhere_else],
            permissions=["notifications"],
            **SMALL_PHONE,
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda thrown: console.lines.append(str(thrown.error)))
        yield context
        await context.close()


async def test_a_tap_turns_it_on_and_a_push_shows_a_notification_that_opens_the_challenge(
    start_server, nginx, phone, exits
):
    front, pushes = nginx("/kabal"), await PushService.start(exits)
    server = start_server("--public-url", front.url, push_origins=pushes.origin)
    front.before(server, cuts_path=True)
    ada, bo = [await exits.enter_async_context(connect(front.url, it)) for it in ("Ada", "Bo")]
    id, line = await challenge_by(server, bo)
    device, page, address = pushes.device(), phone.pages[0], f"{front.url}/c/{id}"
    await phone.add_init_script(_SUBSCRIBE % json.dumps(device.subscription))
    await phone.request.get(f"{front.url}/api/me", headers={"Kabal-Token": ada.token})

    def state():
        return server.json("/api/me/push", token=ada.token)

    async with page.expect_request("**/api/me") as asking:
        await page.goto(address)
    assert "kabal-looking" in (await asking.value).headers
    await see(page, "Nobody has played yet")
    await expect(button(page, OFFER)).to_have_count(0)
    await take(ada, id, line, cards=1)
    await expect(button(page, OFFER)).to_be_visible()
    await check_screen(page)
    assert await page.evaluate(_IS_OFF)
    await button(page, OFFER).dblclick()
    await see(page, "This device will tell you")
    assert state() == {"on": True, "key": await page.evaluate("asked.applicationServerKey")}

    await button(page, "Settings").click()
    await expect(page.get_by_label(OFFER)).to_be_checked()
    async with page.expect_response(is_a_subscription):
        await page.get_by_label("Norsk").check()
    await page.goto("about:blank")
    with server.redis() as store:  # Or the push would wait to see whether the page comes back.
        store.delete(keys.push_looked(ada.id))
    await take(bo, id, line, cards=3)
    (push,) = await eventually(lambda: device.pushes)

    tools, found = await phone.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda it: found.extend(it["registrations"])
    )
    await tools.send("ServiceWorker.enable")
    registration = (await eventually(lambda: found))[0]["registrationId"]
    origin, (worker,) = front.url.removesuffix("/kabal"), phone.service_workers
    await worker.evaluate(_NOTE_SHOWING)
    await tools.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": origin, "registrationId": registration, "data": json.dumps(push)},
    )
    await eventually(lambda: worker.evaluate("self.isShown"))
    shown = await eventually(lambda: worker.evaluate(_SHOWN))
    assert shown == [["Bo slo deg", "Med 2 kort. Utfordre tilbake!"]]
    assert await worker.evaluate(_CLICK) == address

    await page.goto(address)
    await button(page, "Innstillinger").click()
    await page.get_by_label("Si fra når venner spiller").uncheck()
    await eventually(lambda: not state()["on"])
    assert await page.evaluate(_IS_OFF)

    await page.evaluate("localStorage['kabal/1/kabal/large-print'] = true")
    await page.reload()
    await expect(offer := button(page, "Si fra når venner spiller")).to_be_visible()
    await check_screen(page)
    await offer.click()
    await eventually(lambda: state()["on"])
    server.fetch("/api/me", method="DELETE", token=ada.token)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await page.wait_for_function(_IS_OFF)


async def test_it_says_what_it_needs_only_where_that_is_missing(server, arrive, open_page):
    ada = await arrive(server)
    id, _ = await challenge_by(server, ada)
    page = await open_page(f"{server.url}/c/{id}", player=ada)
    await expect(button(page, OFFER)).to_be_visible()
    await expect(page.get_by_text("https").or_(page.get_by_text("Home Screen"))).to_have_count(0)
    stored = await page.evaluate("({...localStorage})")

    await page.add_init_script("delete window.PushManager; navigator.standalone = false")
    await page.reload()
    await see(page, "add Kabal to your Home Screen")

    await page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    await page.goto(f"http://{LAN_HOST}:{server.port}/c/{id}")
    await see(page, "if its address starts with https")
    await expect(button(page, OFFER)).to_have_count(0)
