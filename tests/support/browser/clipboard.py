"""What a button has copied, read by pasting it, which also works on plain http."""

from tests.support.browser.visitors import button, see


async def copied_by(page, name):
    await button(page, name).click()
    await see(page, "Copied")
    field = await page.evaluate_handle(
        "document.body.appendChild(document.createElement('textarea'))"
    )
    await field.press("ControlOrMeta+v")
    return await field.evaluate("field => (field.remove(), field.value)")
