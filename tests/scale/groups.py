"""Real groups of Redis servers on loopback, each speaking only TLS and wanting a password."""

import subprocess
import time
from contextlib import ExitStack, suppress
from urllib.parse import quote

import redis
import trustme
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.retry import Retry

from tests.support.ports import free_port
from tests.support.redis import RedisServer

PASSWORD = "sword/fish@sea"
SENTINEL_PASSWORD = "watchword"


def wait_until(check):
    deadline = time.monotonic() + 60
    while not check():
        assert time.monotonic() < deadline, "Redis never got there"
        time.sleep(0.02)


class Member(RedisServer):
    """With `sentinel`, the lines of its configuration, it is a Sentinel."""

    def __init__(self, group, *options, sentinel=None):
        folder = group.folder / str(len(list(group.folder.iterdir())))
        folder.mkdir()
        super().__init__(folder, *options)
        self.program = group.program or self.program
        self.group, self.sentinel, self._client = group, sentinel, None
        self.password = SENTINEL_PASSWORD if sentinel else PASSWORD

    def client(self):
        tls = {"ssl": True, "ssl_certfile": str(self.group.certificate), "ssl_ca_certs": str(self.group.authority)}
        client = redis.Redis(
            "127.0.0.1", self.port, password=self.password, retry=Retry(NoBackoff(), 0), protocol=2, **tls
        )
        client.response_callbacks.clear()
        return client

    def call(self, *command):
        self._client = self._client or self.group.enter_context(self.client())  # Setting up TLS is slow.
        return self._client.execute_command(*command)

    def cut_off_replica(self, replica):
        replica.call("CONFIG", "SET", "masterauth", "wrong")
        self.call("CLIENT", "KILL", "TYPE", "replica")

    def has_replica(self):
        return b"state=online" in self.call("INFO", "replication")

    def _launch(self):
        (config := self.folder / "redis.conf").write_text(
            f"""
            bind 127.0.0.1
            dir "{self.folder}"
            logfile redis.log
            requirepass {self.password}
            port 0
            tls-port {self.port}
            tls-cert-file "{self.group.certificate}"
            tls-key-file "{self.group.certificate}"
            tls-ca-cert-file "{self.group.authority}"
            tls-auth-clients no
            tls-replication yes
            """
            + (self.sentinel or f'save ""\nmasterauth {PASSWORD}\nrepl-diskless-sync-delay 0\n')
        )
        bus = ["--cluster-port", str(free_port())] if "--cluster-enabled" in self.options else []
        self.process = subprocess.Popen([self.program, config, *self.options, *bus])
        wait_until(lambda: self.process.poll() is not None or self._is_ready())
        return self.process.poll() is None

    def _is_ready(self):
        with suppress(FileNotFoundError):
            lines = (self.folder / "redis.log").read_text().splitlines()
            marks = "Ready to accept", "+monitor"
            return any(line.startswith(f"{self.process.pid}:") and mark in line for line in lines for mark in marks)


class Group(ExitStack):
    def __init__(self, folder, program=None):
        super().__init__()
        self.folder, self.program = folder, program
        self.authority, self.certificate = folder / "ca.pem", folder / "server.pem"
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.certificate)

    def add(self, *options, **keywords):
        member = Member(self, *options, **keywords).start()
        self.callback(member.kill)
        return member

    def url_of(self, scheme, members, path=""):
        hosts = ",".join(f"127.0.0.1:{member.port}" for member in members)
        return f"{scheme}://:{quote(PASSWORD, safe='')}@{hosts}{path}?ssl_ca_certs={quote(str(self.authority))}"


class Pair(Group):
    """A primary and its replica."""

    def start(self, *options):
        self.primary = self.add(*options)
        self.replica = self.add(*options, "--replicaof", "127.0.0.1", str(self.primary.port))
        self.url = self.url_of("rediss", [self.primary])
        self.synchronise()
        return self

    def synchronise(self):
        with self.primary.client() as client:
            wait_until(lambda: client.set("mark", 1) and client.execute_command("WAIT", 1, 100))

    def cut_replication(self):
        self.primary.cut_off_replica(self.replica)


class Watched(Pair):
    """A pair under a Sentinel, which is too patient to fail over until a test wants it to."""

    def start(self):
        super().start()
        self.sentinel = self.add_sentinel()
        self.sentinel.call("SENTINEL", "DEBUG", "tilt-trigger", 60_000)
        self.url = self.url_through(self.sentinel)
        wait_until(lambda: self._knows_replica(self.sentinel))
        return self

    def add_sentinel(self, name="fights"):
        config = f"""
            sentinel monitor {name} 127.0.0.1 {self.primary.port} 1
            sentinel auth-pass {name} {PASSWORD}
            sentinel down-after-milliseconds {name} 60000
            sentinel failover-timeout {name} 5000
        """
        return self.add("--sentinel", sentinel=config)

    def url_through(self, *sentinels):
        return self.url_of("rediss+sentinel", sentinels, "/fights/2") + f"&sentinel_password={SENTINEL_PASSWORD}"

    def kill_primary(self):
        self.primary.kill()
        self.sentinel.call("SENTINEL", "SET", "fights", "down-after-milliseconds", 1000)

    def await_promotion(self):
        promoted = str(self.replica.port).encode()
        wait_until(lambda: promoted in self.sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "fights"))
        self.sentinel.call("SENTINEL", "SET", "fights", "down-after-milliseconds", 60_000)

    def rejoin_as_replica(self):
        """After a promotion, the dead primary comes back behind the new one, ready for another failover."""
        self.primary, self.replica = self.replica, self.primary
        self.replica.options = ("--replicaof", "127.0.0.1", str(self.primary.port))
        self.replica.start()
        self.synchronise()
        wait_until(lambda: self._knows_replica(self.sentinel))

    def depose_primary(self):
        self.sentinel.call("SENTINEL", "FAILOVER", "fights")

    @staticmethod
    def _knows_replica(sentinel):
        replicas = [dict(zip(it[::2], it[1::2], strict=True)) for it in sentinel.call("SENTINEL", "REPLICAS", "fights")]
        return any(it[b"flags"] == b"slave" and it[b"master-link-status"] == b"ok" for it in replicas)


class Cluster(Group):
    """Three primaries. The first has a replica, and with `replicas=3` each has."""

    def start(self, *more, replicas=1):
        options = "--cluster-enabled yes --tls-cluster yes --cluster-replica-validity-factor 0 --hz 50"
        self.nodes = [self.add(*options.split(), *more, "--cluster-node-timeout", "1000") for _ in range(3 + replicas)]
        self.primaries, self.replicas, self.replica = self.nodes[:3], self.nodes[3:], self.nodes[3]
        pairs = list(zip(self.primaries, self.replicas, strict=False))
        self.ids = {node: node.call("CLUSTER", "MYID") for node in self.nodes}
        for number, node in enumerate(self.nodes):
            node.call("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, node in enumerate(self.primaries):
            node.call("CLUSTER", "ADDSLOTSRANGE", number * 5462, min(number * 5462 + 5461, 16383))
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                node.call("CLUSTER", "MEET", "127.0.0.1", other.port, other.call("CONFIG", "GET", "cluster-port")[1])
        self._until_all(lambda node: all(id in node.call("CLUSTER", "NODES") for id in self.ids.values()))
        self._until_all(lambda node: b"cluster_state:ok" in node.call("CLUSTER", "INFO"))
        for primary, replica in pairs:
            replica.call("CONFIG", "SET", "cluster-replica-no-failover", "yes")
            replica.call("CLUSTER", "REPLICATE", self.ids[primary])
        self._until_all(lambda node: node.call("CLUSTER", "NODES").count(b"slave") == replicas)
        wait_until(self._grows_patient)
        self._until_all(lambda node: b"cluster_state:ok" in node.call("CLUSTER", "INFO"))
        for primary, replica in pairs:
            wait_until(primary.has_replica)
            replica.call("CONFIG", "SET", "cluster-replica-no-failover", "no")
        self.url = self.url_of("rediss+cluster", self.primaries[:2])
        return self

    def set_node_timeout(self, milliseconds):
        for node in self.nodes:
            if node.process.poll() is None:
                node.call("CONFIG", "SET", "cluster-node-timeout", milliseconds)

    def owner(self, slot):
        ranges = self.primaries[-1].call("CLUSTER", "SLOTS")
        [port] = [owner[1] for first, last, owner, *_ in ranges if first <= slot <= last]
        return next(node for node in self.nodes if node.port == port)

    def fail_over(self, primary):
        """Kills it and promotes its replica, without waiting out the node timeout. It comes back as the replica."""
        place = self.primaries.index(primary)
        heir = self.replicas[place]
        primary.kill()
        heir.call("CLUSTER", "FAILOVER", "TAKEOVER")
        self.primaries[place], self.replicas[place] = heir, primary
        primary.start()
        self.set_node_timeout(60_000)
        self.settle()

    def settle(self):
        """Waits until all agree on who holds each slot, and each replica has what its primary has now."""

        def owners(node):
            return tuple((first, last, owner[1]) for first, last, owner, *_ in node.call("CLUSTER", "SLOTS"))

        wait_until(lambda: len(set(map(owners, self.nodes))) == 1)
        self._until_all(lambda node: b"cluster_state:ok" in node.call("CLUSTER", "INFO"))
        for primary, replica in zip(self.primaries, self.replicas, strict=False):
            wait_until(primary.has_replica)
            offset = primary.call("ROLE")[1]
            wait_until(lambda replica=replica, offset=offset: replica.call("ROLE")[4] >= offset)

    def length_on_replica(self, stream):
        with self.replica.client() as client, suppress(redis.ResponseError):  # It may not know the slot yet.
            client.execute_command("READONLY")
            return client.execute_command("XLEN", stream)

    def _grows_patient(self):
        """Ends the quick gossip, so that a busy machine cannot pass for a failure. If it has, that must lapse first."""
        self.set_node_timeout(60_000)
        suspects = any(b"fail" in node.call("CLUSTER", "NODES").replace(b"nofailover", b"") for node in self.nodes)
        if suspects:
            self.set_node_timeout(1000)
        return not suspects

    def _until_all(self, check):
        wait_until(lambda: all(map(check, self.nodes)))


class Migration:
    """An encounter's slot on its way to another primary, a step at a time."""

    def __init__(self, cluster, encounter, target=None):
        self.cluster, self.slot = cluster, key_slot(encounter.encode())
        self.source = cluster.owner(self.slot)
        self.target = target or next(node for node in cluster.primaries if node is not self.source)

    def begin(self):
        self.target.call("CLUSTER", "SETSLOT", self.slot, "IMPORTING", self.cluster.ids[self.source])
        self.source.call("CLUSTER", "SETSLOT", self.slot, "MIGRATING", self.cluster.ids[self.target])

    def move(self, *keys):
        if keys := keys or self.source.call("CLUSTER", "GETKEYSINSLOT", self.slot, 100):
            self.source.call("MIGRATE", "127.0.0.1", self.target.port, "", 0, 20_000, "AUTH", PASSWORD, "KEYS", *keys)

    def finish(self):
        self.move()
        for node in self.target, *self.cluster.primaries:
            node.call("CLUSTER", "SETSLOT", self.slot, "NODE", self.cluster.ids[self.target])
