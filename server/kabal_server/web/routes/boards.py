"""The leaderboards, which need no name and no token."""

from aiohttp import web

from kabal_server.results.boards.query import BoardQuery, SpreadsheetQuery
from kabal_server.results.boards.spreadsheet import download_of
from kabal_server.web.calls import caller, floors_of, query_of, reply, spreadsheet, visitor_id

routes = web.RouteTableDef()


@routes.get("/api/leaderboards/{board}.csv")
async def board_as_csv(request: web.Request) -> web.Response:
    """Gives up to 10,000 entries from `offset` as CSV, narrowed as the JSON is. Takes `decimal`."""
    floors, query = floors_of(request), query_of(request, BoardQuery)
    board = query.board(request.match_info["board"], floors.contests.daily.today())
    await floors.quotas.downloads.spend(caller(request).address)
    decimal = query_of(request, SpreadsheetQuery).decimal
    body = await download_of(board, await floors.results.ledger.reader(), query.offset, decimal)
    return spreadsheet(body, f"kabal-{board.id.replace(':', '-')}.csv")


@routes.get("/api/leaderboards/{board}")
async def board_page(request: web.Request) -> web.Response:
    """Gives a `BoardPage` of `wins`, `fastest`, `rating` or `daily`.

    All take `offset`, `limit` (100, and at most 500) and `around`, the id of a player to put in the
    page's middle. `wins` and `fastest` take a `period` of `today`, `week` or `all` (the default).
    `fastest` takes `difficulty` and `undo`, and `daily` takes `day`. A parameter that does not fit
    the leaderboard is refused with `bad_message`.
    """
    floors, query = floors_of(request), query_of(request, BoardQuery)
    board = query.board(request.match_info["board"], floors.contests.daily.today())
    own = query.around or await visitor_id(request)
    boards = await floors.results.ledger.reader()
    return reply(
        await boards.page(board, query.offset, query.limit, own, centred=bool(query.around))
    )
