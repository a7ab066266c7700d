"""The leaderboards, which need no name and no token."""

from aiohttp import web

from kabal_server.leaderboards.query import BoardQuery, SpreadsheetQuery
from kabal_server.leaderboards.spreadsheet import download_of
from kabal_server.web.calls import caller, node_of, query_of, reply, spreadsheet, visitor_id

routes = web.RouteTableDef()


@routes.get("/api/leaderboards/{board}.csv")
async def board_as_csv(request: web.Request) -> web.Response:
    node, query = node_of(request), query_of(request, BoardQuery)
    board = query.board(request.match_info["board"], node.daily.today())
    await node.quotas.downloads.spend(caller(request).address)
    decimal = query_of(request, SpreadsheetQuery).decimal
    body = await download_of(board, await node.ledger.reader(), query.offset, decimal)
    return spreadsheet(body, f"kabal-{board.id.replace(':', '-')}.csv")


@routes.get("/api/leaderboards/{board}")
async def board_page(request: web.Request) -> web.Response:
    node, query = node_of(request), query_of(request, BoardQuery)
    board = query.board(request.match_info["board"], node.daily.today())
    own = query.around or await visitor_id(request)
    boards = await node.ledger.reader()
    return reply(
        await boards.page(board, query.offset, query.limit, own, centred=bool(query.around))
    )
