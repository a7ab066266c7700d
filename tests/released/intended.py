"""Where today's server means to show 1.x's data otherwise. CHANGELOG.md tells of each."""

import hashlib
import re

_NEW_WINNERS = {
    "/api/races/3626bb7fa72c0cd8/analysis/0": 2,
    "/api/races/d795dbaa66d288cf/analysis/0": None,
}
"""The seat that a game is set beside, where the race's first was banned or struck."""


def as_intended(name, was, now):
    """What was seen under this name, as it should be now."""
    if name.endswith(" as Nabo") and was.get("reason") == "no_such_group":
        return {"is_waiting": True}  # A replaced link opens for those who wait, too.
    if name in ("practice: room", "practice at the daily: room"):  # A stop pauses practice.
        return was | {"race": _but(was["race"], "paused_at")}
    if name in _NEW_WINNERS:
        assert (now["winner"] and now["winner"]["seat"]) == _NEW_WINNERS[name]
        return _but(was, "winner")
    if name == "chat":
        return [post | {"link": re.sub(r"(?<=/g/)\w+", _for_members, post["link"])} for post in was]
    return _without_the_barred(rated_again(name, was, now), now)


def rated_again(name, was, now):
    """The same players are rated after the same races, but the figures and their order are new."""
    if name == "afterwards: rating":
        return [[player, dict(now)[player]] for player, _ in was]
    if name.startswith("/api/leaderboards/rating"):
        order = [entry["player"] for entry in now["entries"]]
        entries = sorted(was["entries"], key=lambda entry: order.index(entry["player"]))
        own = was["own"] and _but(was["own"], "rank", "value")
        return was | {"entries": [_but(it, "rank", "value") for it in entries], "own": own}
    return _without_ratings(was)


def _without_ratings(was):
    if isinstance(was, list):
        return [*map(_without_ratings, was)]
    if not isinstance(was, dict):
        return was
    if was.get("board") == "rating":
        return _but(was, "rank")
    figures = ("rating", "rating_change") if was.get("rating") else ()
    return {field: _without_ratings(value) for field, value in _but(was, *figures).items()}


def _for_members(id):
    return f"members-{hashlib.sha256(id[0].encode()).hexdigest()[:24]}"


def _without_the_barred(was, now):
    """Also without the second number that a merged player's second seat led to."""
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return [*map(_without_the_barred, was, now)]
    if not (isinstance(was, dict) and isinstance(now, dict)):
        return was
    if "winners" in was and now["struck"]:
        assert "Cheat" not in now["winners"]
        own = was["own"] and _but(was["own"], "place")
        return _but(was, "winners", "winner_labels", "best") | {"own": own}
    if was.get("champions") == ["Cheat"]:
        return was | {"champions": ["Bo"], "own_rank": was["own_rank"] and was["own_rank"] - 1}
    if "races" in was and any(line["name"] == "Cheat" for line in was.get("standings", ())):
        winner, *others = was["standings"]  # So the others have beaten as many as before.
        assert winner["name"] == "Cheat"
        lines = [_but(it, "firsts", "scores") | {"rank": it["rank"] - 1} for it in others]
        return was | {"standings": lines}
    if "record" in was and was["label"].startswith("Bo ("):
        assert now["label"] in ("Bo", "Bo (2)")
        return _but(was, "label")
    return {field: _without_the_barred(value, now.get(field)) for field, value in was.items()}


def _but(reply, *fields):
    return {field: value for field, value in reply.items() if field not in fields}
