"""The operator's keys."""

INVITATION = "kabal:invitation"
ACTIONS = "kabal:actions"
OPERATOR_DEVICES = "kabal:{operator}:devices"
OPERATOR_LINKS = "kabal:{operator}:links"
NOT_IN_BACKUPS = ("kabal:way-back:",)

way_back = "kabal:way-back:{}".format
