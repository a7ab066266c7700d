from tests.support.races import seat


async def test_a_boards_csv_opens_in_a_norwegian_spreadsheet_and_keeps_its_plain_form(site):
    (ada,) = await site.people("Åse, d.y.")
    await site.attempt(seat(ada, 52, 125.31))

    async def lines(board, **options):
        return (await site.api.board_csv(board, **options)).splitlines()

    header, row = await lines("daily", decimal="comma")
    assert header.startswith("rank;name;value;player;seconds;days_played;")
    assert row.startswith(f"1;Åse, d.y.;52;{ada.id};125,310;1;")
    header, row = await lines("fastest", decimal="point")
    assert header.startswith("rank,name,seconds,")
    assert row.startswith('1,"Åse, d.y.",125.310,')
    header, row = await lines("fastest")
    assert header.startswith("rank,name,value,")
    assert row.startswith('1,"Åse, d.y.",125310,')
