"""The three ways to run Redis that the nodes are tried on. Every method here blocks."""

from contextlib import ExitStack

from redis.crc import key_slot

from tests.scale.groups import Cluster, Migration, Watched
from tests.support.redis import DURABLE, RedisServer


class Store(ExitStack):
    settings = ()
    may_rewind = False
    """Whether the manual allows that a client is shown an entry which is then lost."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def holder(self, key):
        raise NotImplementedError

    def read(self, command, key, *arguments):
        """Asks Redis itself, past every node and relay."""
        return self.holder(key).call(command, key, *arguments)

    def lines(self, encounter):
        return [fields[-1] for _, fields in self.read("XRANGE", f"slugfest:{{{encounter}}}:log", "-", "+")]

    def has_picture(self, encounter, hash):
        is_owner = self.read("SISMEMBER", f"slugfest:{{picture:{hash}}}:owners", encounter)
        return bool(is_owner and self.read("STRLEN", f"slugfest:{{picture:{hash}}}:full"))


class Single(Store):
    """One durable server, which each node reaches through a relay."""

    def start(self):
        self.redis = RedisServer(self.folder, *DURABLE, "--maxmemory-policy", "noeviction").start()
        self.callback(self.redis.kill)

    def read(self, command, key, *arguments):
        with self.redis.client() as client:
            client.response_callbacks.clear()
            return client.execute_command(command, key, *arguments)

    def crash(self):
        self.redis.kill()
        self.redis.start()


class Replicated(Store):
    """Each primary has a replica, which must confirm a write before it is acknowledged."""

    settings = (("redis_wait", "wait"),)
    may_rewind = True

    def pairs(self):
        """Each primary, with its replica."""
        raise NotImplementedError

    def fail_over(self, primary):
        """It is killed, its replica takes over, and it comes back as the new replica."""
        raise NotImplementedError

    def crash(self):
        for primary in self.pairs():
            self.fail_over(primary)

    def cut_off_replica(self, primary):
        primary.cut_off_replica(self.pairs()[primary])

    def _subfolder(self):
        (folder := self.folder / "redis").mkdir()
        return folder


class Sharded(Replicated):
    """A Cluster of three primaries and three replicas, all durable."""

    def start(self):
        self._group = self.enter_context(Cluster(self._subfolder())).start(*DURABLE, replicas=3)
        self.url = self._group.url

    def holder(self, key):
        return self._group.owner(key_slot(key.encode()))

    def pairs(self):
        return dict(zip(self._group.primaries, self._group.replicas, strict=True))

    def fail_over(self, primary):
        self._group.fail_over(primary)

    def migration(self, key):
        """The steps that move the key's slot to another primary."""
        migration = Migration(self._group, key)
        return migration.begin, migration.move, migration.finish, self._group.settle


class Guarded(Replicated):
    """A primary and a replica under a Sentinel. They keep nothing on disk, so only the replica can save a command."""

    def start(self):
        self._group = self.enter_context(Watched(self._subfolder())).start()
        self._group.sentinel.call("SENTINEL", "DEBUG", "info-period", 500)
        self.url = self._group.url.replace("/fights/2", "/fights/0")

    def holder(self, key):
        return self._group.primary

    def pairs(self):
        return {self._group.primary: self._group.replica}

    def fail_over(self, primary):
        self._group.kill_primary()
        self._group.await_promotion()
        self._group.rejoin_as_replica()


STORES = {"single": Single, "cluster": Sharded, "sentinel": Guarded}
