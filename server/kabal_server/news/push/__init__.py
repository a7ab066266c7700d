"""Web Push: a player's news, delivered to a page that is closed."""
