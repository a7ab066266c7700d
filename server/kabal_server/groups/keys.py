"""Groups' keys, which share one cluster slot."""

SCHEDULES_DUE = "kabal:{groups}:schedules-due"
CALENDAR_SECRETS = "kabal:{groups}:calendar-secrets"
CALENDAR_HOLDERS = "kabal:{groups}:calendar-holders"

group = "kabal:{{groups}}:group:{}".format
group_link = "kabal:{{groups}}:link:{}".format
groups_of = "kabal:{{groups}}:of:{}".format
groups_left_by = "kabal:{{groups}}:left:{}".format
seasons = "kabal:{{groups}}:seasons:{}".format
schedule = "kabal:{{groups}}:schedule:{}".format
