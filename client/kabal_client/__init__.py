"""The Python SDK for Kabal."""
