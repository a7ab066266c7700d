from tests.server.leaderboards.sites import module_redis, open_site, site

__all__ = ["module_redis", "open_site", "site"]
