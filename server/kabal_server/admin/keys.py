"""The operator's keys."""

INVITATION = "kabal:invitation"
ACTIONS = "kabal:actions"
OPERATOR_DEVICES = "kabal:{operator}:devices"
OPERATOR_LINKS = "kabal:{operator}:links"
OUTLASTS_A_RESTORE = "kabal:restore:"
NEWEST_BACKUP = f"{OUTLASTS_A_RESTORE}newest"
NOT_IN_BACKUPS = ("kabal:way-back:", OUTLASTS_A_RESTORE)

noted_access = "kabal:restore:access:{}".format
noted_deletions = "kabal:restore:deleted:{}".format
way_back = "kabal:way-back:{}".format
