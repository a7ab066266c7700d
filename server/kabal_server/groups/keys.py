"""Groups' keys, which share one cluster slot."""

SCHEDULES_DUE = "kabal:{groups}:schedules-due"
CALENDAR_SECRETS = "kabal:{groups}:calendar-secrets"
CALENDAR_HOLDERS = "kabal:{groups}:calendar-holders"


def group(group: str) -> str:
    return f"kabal:{{groups}}:group:{group}"


def group_link(link: str) -> str:
    return f"kabal:{{groups}}:link:{link}"


def groups_of(player: str) -> str:
    return f"kabal:{{groups}}:of:{player}"


def groups_left_by(player: str) -> str:
    return f"kabal:{{groups}}:left:{player}"


def seasons(group: str) -> str:
    return f"kabal:{{groups}}:seasons:{group}"


def schedule(group: str) -> str:
    return f"kabal:{{groups}}:schedule:{group}"
