"""The page, the API and the health checks."""
