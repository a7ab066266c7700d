"""Before a new player is made: whether this is an old one, and their three ways back."""

import asyncio
import signal

from kabal_client import Api, Refused, open_api
from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import fault_in_words
from kabal_client.terminal.trouble import Trouble
from kabal_client.wording import t
from kabal_protocol.reasons import Reason

_ASK_EVERY_SECONDS = 2


async def old_token(server: str, name: str, invite: str | None) -> str | None:
    """A token for the player whom the user was before, or None if they are new."""
    async with open_api(server, invite=invite) as api:
        try:
            question = await api.is_name_known(name) and t("back.known", name=printable(name))
        except Refused as refusal:
            # Any other refusal is for the greeting to explain.
            question = refusal.reason == Reason.NOT_INVITED and t("back.private_question")
        if not question or not _is_yes(_typed(f"{question} {t('back.yes_or_no')}")):
            return None
        print(t("back.code_note"), t("back.link_note"), sep="\n")
        while pasted := _typed(t("back.paste_prompt")):
            try:
                return (await api.redeem_link(pasted)).token
            except Refused as refusal:
                is_wrong = refusal.reason == Reason.BAD_LINK
                print(t("back.wrong") if is_wrong else fault_in_words(refusal))
        return await _ask_the_operator(api, name)


async def _ask_the_operator(api: Api, name: str) -> str:
    asked = await api.ask_way_back(name)
    print(t("back.waiting"), t("back.number", number=printable(asked.number)), sep="\n", flush=True)
    answer = await api.way_back(asked.secret)
    while answer.state == "waiting":
        await asyncio.sleep(_ASK_EVERY_SECONDS)
        answer = await api.way_back(asked.secret)
    if answer.player is None:
        raise Trouble(t("back.declined" if answer.state == "declined" else "back.expired"))
    return answer.player.token


def _is_yes(typed: str) -> bool:
    return typed.lower().startswith(tuple(t("back.yes_letters")))


def _typed(prompt: str) -> str:
    # The event loop's own handler would leave Ctrl-C waiting for Enter.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input(f"{prompt} ").strip()
    finally:
        signal.signal(signal.SIGINT, before)
