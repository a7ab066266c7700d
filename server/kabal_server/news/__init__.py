"""Telling people: the front page, posts in a group's chat, and previews of links."""
