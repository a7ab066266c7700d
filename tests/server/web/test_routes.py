import re
from pathlib import Path

from kabal_server.web.app import app_for

DOCS = Path(__file__).parents[3] / "docs/api.md"


async def test_the_docs_list_exactly_the_routes_of_the_api(site):
    served = {
        (route.method, route.resource.canonical)
        for route in app_for(site.node, site.node.connections).router.routes()
        if route.method != "HEAD"
        and route.resource.canonical.startswith("/api/")
        # The operator's are not public, and tests/server/access walks every one of them.
        and not route.resource.canonical.startswith("/api/operator")
    }
    assert set(re.findall(r"(?m)^\| `([A-Z]+) (/api/[^`?]+)", DOCS.read_text())) == served
