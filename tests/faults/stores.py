"""The three layouts of Redis, as real processes that can be killed."""

import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import redis

from tests.support.proxy import Proxy
from tests.support.servers import PATIENCE, Redis, free_port, redis_program, wait_for

# With `everysec`, Redis may answer before it has written, when the disk is busy.
DURABLE = ("--appendfsync", "always")
SLOTS = 16384


class OneRedis(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.masters = []

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def start(self):
        self.masters = [self._redis("redis")]
        self.urls = [self.masters[0].url]
        """Each way to name this store."""

    def client(self):
        return self.masters[0].client()

    def crash(self, chance):
        master = chance.choice(self.masters)
        master.kill()
        time.sleep(chance.uniform(0, 1))
        master.start()

    def freeze(self, chance):
        with frozen(chance.choice(self.masters).process):
            time.sleep(chance.uniform(0.2, 1.5))

    def hang_up(self, chance):
        """Redis carries out the commands that have queued up, and drops their answers."""
        master = chance.choice(self.masters)
        with socket.create_connection(("127.0.0.1", master.port), PATIENCE) as line:
            with frozen(master.process):
                time.sleep(0.5)
                line.sendall(b"CLIENT KILL TYPE normal\r\nCLIENT KILL TYPE pubsub\r\n")
            assert line.recv(100).startswith(b":")

    def _redis(self, name, *flags):
        store = Redis(self.folder / name, *DURABLE, *flags)
        self.callback(store.kill)
        return store.start()


class Cluster(OneRedis):
    def start(self):
        buses = [free_port() for _ in range(3)]
        self.masters = [
            self._redis(f"master{n}", "--cluster-enabled", "yes", "--cluster-port", str(bus))
            for n, bus in enumerate(buses)
        ]
        for n, master in enumerate(self.masters):
            with master.client() as client:
                slots = n * SLOTS // 3, (n + 1) * SLOTS // 3 - 1
                client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
                client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
        with self.masters[0].client() as client:
            for master, bus in zip(self.masters[1:], buses[1:], strict=True):
                client.execute_command("CLUSTER", "MEET", "127.0.0.1", master.port, bus)
        wait_for(self._is_whole, "the cluster")
        hosts = ",".join(f"127.0.0.1:{master.port}" for master in self.masters)
        self.urls = [f"redis+cluster://{hosts}", self.masters[1].url]

    def client(self):
        return redis.RedisCluster("127.0.0.1", self.masters[0].port)

    def _is_whole(self):
        for master in self.masters:
            with master.client() as client:
                if client.execute_command("CLUSTER INFO")["cluster_state"] != "ok":
                    return False
        return True


class Sentinel(OneRedis):
    """A master, a replica and one Sentinel. With `can_cut_off`, they replicate over a proxy."""

    def __init__(self, folder, *, can_cut_off=False):
        super().__init__(folder)
        self._can_cut_off = can_cut_off

    def start(self):
        flags = ("--repl-diskless-sync-delay", "0")
        master = self._redis("first", *flags)
        self._line = self.enter_context(Proxy(master.port)) if self._can_cut_off else master
        self.masters = [master]
        self.replica = self._redis("second", *flags)
        self._replicate(self._line.port)

        port, config = free_port(), self.folder / "sentinel.conf"
        config.write_text(
            f"port {port}\nbind 127.0.0.1\nsentinel monitor kabal 127.0.0.1 {master.port} 1\n"
        )
        command = [redis_program(), config, "--sentinel"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        self.callback(process.wait)
        self.callback(process.kill)
        self._sentinel = self.enter_context(redis.Redis.from_url(f"redis://127.0.0.1:{port}"))
        wait_for(self._can_fail_over, "Sentinel")
        self.urls = [f"redis+sentinel://127.0.0.1:{port}/kabal"]

    def crash(self, chance):
        """Writes are under way, but the replica has all that was answered.

        A replica that lags can lose a vote or a giving up, which no client sends again.
        `cut_off` makes that case on purpose, so it is not left to chance here.
        """
        wait_for(self._can_fail_over, "a replica that Sentinel can promote")
        with self.client() as master, self.replica.client() as replica:
            master.client_pause(int(PATIENCE * 1000), all=False)
            wait_for(lambda: _offset(replica) >= _offset(master), "the replica to catch up")
        self.fail_over()
        # Told at once whom to follow, so that the next failover need not wait for Sentinel.
        self.replica.start()
        self._replicate(self.masters[0].port)

    def cut_off(self):
        """From now on, nothing reaches the replica."""
        with self.client() as client:
            client.set("fence", 1)
            wait_for(lambda: client.wait(1, 1000), "the replica to catch up")
        self._line.stall()

    def fail_over(self):
        wait_for(self._can_fail_over, "a replica that Sentinel can promote")
        (master,), heir = self.masters, self.replica
        master.kill()
        if self._can_cut_off:
            self._line.cut(stay_down=True)
        # Impatient only now, so that a loaded machine causes no failover of its own.
        self._sentinel.sentinel_set("kabal", "down-after-milliseconds", 1000)
        wait_for(lambda: self._sentinel.sentinel_master("kabal")["port"] == heir.port, "failover")
        self._sentinel.sentinel_set("kabal", "down-after-milliseconds", 30_000)
        self.masters, self.replica = [heir], master

    def _replicate(self, port):
        with self.replica.client() as client:
            client.replicaof("127.0.0.1", port)
            wait_for(lambda: _is_linked(client), "replication")

    def _can_fail_over(self):
        with suppress(redis.ConnectionError):
            return any(
                replica["flags"] == "slave" and replica["master-link-status"] == "ok"
                for replica in self._sentinel.sentinel_slaves("kabal")
            )
        return False


def _offset(client):
    return client.info("replication")["master_repl_offset"]


def _is_linked(replica):
    with suppress(redis.BusyLoadingError):
        return replica.info("replication")["master_link_status"] == "up"
    return False


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


LAYOUTS = {"redis": OneRedis, "cluster": Cluster, "sentinel": Sentinel}
