"""The Kabal server and the `kabal` command. Nothing in this package is public."""
