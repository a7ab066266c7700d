"""The store's health and its backups, on the operator's page."""

from playwright.async_api import expect

from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_screen,
    open_as_operator,
    see,
    unfold,
)


async def test_the_operator_sees_why_a_backup_failed_and_takes_another(
    start_server, open_page, console
):
    console.allow("status of 403")  # The page asks whether it is the operator's before it is.
    server = start_server(timezone="Europe/Oslo")
    phone = await open_as_operator(open_page, server, **SMALL_PHONE)
    backups = phone.get_by_role("region", name="Backups")
    await expect(backups).to_contain_text("keeps the last 7")
    await expect(phone.get_by_role("region", name="The server")).to_contain_text("Europe/Oslo")

    await unfold(phone, "Backups")
    await unfold(phone, "What has been done")
    in_the_way = server.data_dir / "backups"
    in_the_way.write_text("a file")
    await button(phone, "Back up now").click()
    failure = phone.get_by_role("region", name="Needs your help").get_by_text("File exists")
    await expect(failure).to_be_visible()
    await check_screen(phone)

    in_the_way.unlink()
    await button(phone, "Back up now").click()
    await expect(backups.get_by_role("listitem")).to_contain_text(["You asked for it"])
    await expect(failure).to_have_count(0)
    await see(phone, "Took a backup")
    await check_screen(phone)
