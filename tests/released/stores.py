"""Putting a release's data into each kind of store, as a host who upgrades would have it."""

import shutil
from contextlib import contextmanager

from tests.faults.stores import LAYOUTS
from tests.support.servers import Redis, kabal

STORES = ("embedded", "redis", "cluster")


@contextmanager
def empty_store(kind, folder):
    """The settings that name it, and a client if it is an outside one."""
    if kind == "embedded":
        yield {"data_dir": folder}, None
    else:
        with LAYOUTS[kind](folder) as store, store.client() as client:
            yield {"redis_url": store.urls[0], "data_dir": folder / "data"}, client


def as_it_was_left(release, settings, client):
    """Key for key, so that nothing but the server's own start brings it up to date."""
    folder = settings["data_dir"].with_name("released") if client else settings["data_dir"]
    shutil.unpack_archive(release / "data.tar.gz", folder)
    if client:
        reader = Redis(folder)
        try:
            with reader.start().client() as source:
                for key in source.scan_iter():
                    if dump := source.dump(key):  # Unless it has just expired.
                        client.restore(key, max(0, source.pexpiretime(key)), dump, absttl=True)
        finally:
            reader.kill()


def restored(release, settings, _):
    ran = kabal("restore", release / "backup", **settings)
    assert ran.returncode == 0, ran.stderr
