"""Replies that join several features."""
