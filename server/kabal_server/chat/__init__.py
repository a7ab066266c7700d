"""What Kabal says in other apps: posts in a group's chat, and previews of links."""
