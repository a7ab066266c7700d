"""A group's seasons."""

from kabal_protocol.api.seasons import NewSeason, SeasonChange, SeasonList, SeasonPage
from kabal_server.groups.seasons.spreadsheet import download_of
from kabal_server.results.boards.query import SpreadsheetQuery
from kabal_server.web.calls import Call, Reply, Routes, spreadsheet
from kabal_server.web.routes.group_calls import group_and_player, group_and_viewer

routes = Routes()


@routes.add("GET", "/api/groups/{id}/seasons")
async def seasons(call: Call) -> Reply:
    """Gives the `SeasonList`."""
    group, _ = await group_and_viewer(call)
    return SeasonList(seasons=await call.floors.groups.season_pages.summaries(group))


@routes.add("POST", "/api/groups/{id}/seasons")
async def start(call: Call) -> Reply:
    """For the owner. Takes a `NewSeason`, and gives its `SeasonPage`."""
    group, player = await group_and_player(call)
    season = await call.floors.groups.seasons.start(group, player.id, await call.body(NewSeason))
    return await call.floors.groups.season_pages.page(group, season, player.id)


@routes.add("GET", "/api/groups/{id}/seasons/{season}.csv")
async def season_as_csv(call: Call) -> Reply:
    """Gives a season's standings as CSV. Takes `decimal`."""
    decimal, page = call.query(SpreadsheetQuery).decimal, await _page(call)
    await call.floors.quotas.downloads.spend(call.caller.address)
    return spreadsheet(download_of(page, decimal), f"kabal-season-{page.first_day}.csv")


@routes.add("GET", "/api/groups/{id}/seasons/{season}")
async def look(call: Call) -> Reply:
    """Gives the `SeasonPage`."""
    return await _page(call)


@routes.add("PATCH", "/api/groups/{id}/seasons/{season}")
async def change(call: Call) -> Reply:
    """For the owner. Takes a `SeasonChange`, and gives the `SeasonPage`."""
    group, player = await group_and_player(call)
    asked = await call.body(SeasonChange)
    season = await call.floors.groups.seasons.change(group, player.id, call["season"], asked)
    return await call.floors.groups.season_pages.page(group, season, player.id)


@routes.add("DELETE", "/api/groups/{id}/seasons/{season}")
async def delete(call: Call) -> Reply:
    """For the owner. Deletes the season and those that would follow, and gives the `SeasonList`."""
    group, player = await group_and_player(call)
    await call.floors.groups.seasons.delete(group, player.id, call["season"])
    return SeasonList(seasons=await call.floors.groups.season_pages.summaries(group))


async def _page(call: Call) -> SeasonPage:
    group, player = await group_and_viewer(call)
    season = await call.floors.groups.seasons.get(group, call["season"])
    return await call.floors.groups.season_pages.page(group, season, player)
