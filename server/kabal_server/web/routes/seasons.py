"""A group's seasons."""

from aiohttp import web

from kabal_protocol.api.seasons import NewSeason, SeasonChange, SeasonList, SeasonPage
from kabal_server.groups.seasons.spreadsheet import download_of
from kabal_server.results.boards.query import SpreadsheetQuery
from kabal_server.web.calls import body_of, caller, floors_of, query_of, reply, spreadsheet
from kabal_server.web.routes.group_calls import group_and_player, group_and_viewer

routes = web.RouteTableDef()


@routes.get("/api/groups/{id}/seasons")
async def seasons(request: web.Request) -> web.Response:
    """Gives the `SeasonList`."""
    group, _ = await group_and_viewer(request)
    return reply(SeasonList(seasons=await floors_of(request).groups.season_pages.summaries(group)))


@routes.post("/api/groups/{id}/seasons")
async def start(request: web.Request) -> web.Response:
    """For the owner. Takes a `NewSeason`, and gives its `SeasonPage`."""
    floors, (group, player) = floors_of(request), await group_and_player(request)
    season = await floors.groups.seasons.start(group, player.id, await body_of(request, NewSeason))
    return reply(await floors.groups.season_pages.page(group, season, player.id))


@routes.get("/api/groups/{id}/seasons/{season}.csv")
async def season_as_csv(request: web.Request) -> web.Response:
    """Gives a season's standings as CSV. Takes `decimal`."""
    decimal, page = query_of(request, SpreadsheetQuery).decimal, await _page(request)
    await floors_of(request).quotas.downloads.spend(caller(request).address)
    return spreadsheet(download_of(page, decimal), f"kabal-season-{page.first_day}.csv")


@routes.get("/api/groups/{id}/seasons/{season}")
async def look(request: web.Request) -> web.Response:
    """Gives the `SeasonPage`."""
    return reply(await _page(request))


@routes.patch("/api/groups/{id}/seasons/{season}")
async def change(request: web.Request) -> web.Response:
    """For the owner. Takes a `SeasonChange`, and gives the `SeasonPage`."""
    floors, (group, player) = floors_of(request), await group_and_player(request)
    asked = await body_of(request, SeasonChange)
    season = await floors.groups.seasons.change(
        group, player.id, request.match_info["season"], asked
    )
    return reply(await floors.groups.season_pages.page(group, season, player.id))


@routes.delete("/api/groups/{id}/seasons/{season}")
async def delete(request: web.Request) -> web.Response:
    """For the owner. Deletes the season and those that would follow, and gives the `SeasonList`."""
    floors, (group, player) = floors_of(request), await group_and_player(request)
    await floors.groups.seasons.delete(group, player.id, request.match_info["season"])
    return reply(SeasonList(seasons=await floors.groups.season_pages.summaries(group)))


async def _page(request: web.Request) -> SeasonPage:
    floors, (group, player) = floors_of(request), await group_and_viewer(request)
    season = await floors.groups.seasons.get(group, request.match_info["season"])
    return await floors.groups.season_pages.page(group, season, player)
