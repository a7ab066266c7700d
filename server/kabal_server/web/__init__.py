"""HTTP: the page, the API and the health checks."""
