"""What an operator can see of a server from outside: its metrics and its processes."""

import subprocess

from prometheus_client.parser import text_string_to_metric_families

from tests.support.servers import wait_for


def samples(server, name):
    families = text_string_to_metric_families(server.fetch("/metrics")[2].decode())
    return [sample for family in families for sample in family.samples if sample.name == name]


def total(server, name):
    return sum(sample.value for sample in samples(server, name))


def _living():
    """Each process's parent and command, by its id."""
    listed = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = [line.split(None, 3) for line in listed.splitlines()]
    return {int(row[0]): (int(row[1]), row[-1]) for row in rows if not row[2].startswith("Z")}


def family_of(server):
    """The commands of all that the server has started, by process id."""
    living, family = _living(), {server.process.pid: "serve"}
    while children := {
        pid: command
        for pid, (parent, command) in living.items()
        if parent in family and pid not in family
    }:
        family |= children
    return family


def wait_until_gone(family):
    wait_for(lambda: not family.keys() & _living().keys(), f"the end of {family}")
