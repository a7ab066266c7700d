import pytest

from kabal_protocol.reasons import Refused
from kabal_server.players.names import check_name, labels_for
from tests.support.playing import reason_for
from tests.support.races import seat

NAMES = [
    "Åse Ødegård",
    "Nguyễn Thị Hằng",
    "Дмитрий",
    "Σοφία",
    "محمد",
    "علی\u200cرضا",  # noqa: RUF001
    "שָׂרָה",
    "श्रीलक्ष्मी",
    "สมศักดิ์",
    "山田 さくら",
    "김민준",
    "ሰላም",
    "👩🏽\u200d👩🏽\u200d👧🏽" * 24,
    '<b>O\'Neil & "co"</b>',
]
REFUSED = [
    ("", "name_empty"),
    (" \t\u3000", "name_empty"),
    ("\u200b\u200d", "name_invisible"),
    ("\u3164", "name_invisible"),
    ("\u2800", "name_invisible"),
    ("\u0301", "name_invisible"),
    ("x" * 25, "name_too_long"),
    ("x" + "\u0334" * 30, "name_too_long"),
    ("Ada\u202e", "name_changes_direction"),
    ("\u2067Ada", "name_changes_direction"),
    ("A\u200fda", "name_changes_direction"),
    ("A\nda", "name_has_control_character"),
    ("\x1b[31mAda", "name_has_control_character"),
    ("A\x9bda", "name_has_control_character"),
    ("A\u2028da", "name_has_control_character"),
]


async def test_a_name_in_any_script_comes_back_as_it_was_typed(site):
    people = await site.people(*NAMES)
    race = await site.race(*(seat(one, 52, 20 + n) for n, one in enumerate(people)))
    assert [name for _, name, _ in await site.rows("fastest")] == NAMES
    assert [result.name for result in (await site.api.race(race.id)).results] == NAMES


async def test_a_name_that_would_not_show_as_itself_is_refused_with_the_cause(site):
    (ada,) = await site.people("Ada")
    for name, reason in REFUSED:
        assert await reason_for(site.api.sign_up(name)) == reason, ascii(name)
        assert await reason_for(ada.api.rename(name)) == reason, ascii(name)
    assert (await site.api.player(ada.id)).name == "Ada"


def test_half_a_character_is_refused():
    with pytest.raises(Refused, match="name_has_control_character"):
        check_name("A\ud83d")


def test_a_name_is_kept_composed_and_with_single_spaces():
    assert check_name("  A\u030ase \u00a0 Lie ") == "Åse Lie"


def test_equal_names_are_told_apart_even_from_one_typed_with_a_number():
    assert labels_for(["Kim", "Kim (2)", "kim", "", ""]) == ["Kim", "Kim (2)", "kim (3)", "", ""]
    assert labels_for(["Kim (2)", "Kim (2)"]) == ["Kim (2)", "Kim (3)"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Kim", "K\u200bim"),
        ("O\u2019Neil", "o'neil"),
        ("Kim", "\uff2b\uff49\uff4d"),
        ("Anne-Li \u2764", "Anne\u2013Li \u2764\ufe0f"),
    ],
)
async def test_names_that_look_alike_are_one_name_kept_as_typed(site, first, second):
    (one,) = await site.people(first)
    assert await site.api.is_name_known(second)
    (two,) = await site.people(second)
    shown = await site.node.players.shown([one.id, two.id])
    assert [shown[one.id].name, shown[two.id].name] == [first, second]
    assert sum(it.label.endswith(" (2)") for it in shown.values()) == 1
    assert labels_for([first, second]) == [first, f"{second} (2)"]
    assert (await site.node.admin.overview.players(second)).total == 2


def test_an_accent_makes_another_name():
    assert labels_for(["Åse", "Ase"]) == ["Åse", "Ase"]
