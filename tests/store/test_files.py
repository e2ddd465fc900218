import os
import shutil
from contextlib import closing
from hashlib import sha256
from io import BytesIO

import pytest
import redis

from protocol.chat import Chat, Person
from protocol.core.steps import Status
from protocol.orders import Sift
from protocol.task import Task
from store.capacity import Shortage
from store.errors import Lack, StorageFull, StoreError
from store.files import PART
from store.inbox import INBOX
from store.store import Store
from tests.documents.samples import pdf
from tests.servers import RedisServer
from workers.legwork import do_legwork

A, B, CAP = -1001000000001, -1001000000002, 10**9


class Shelf:
    """A store whose clock moves by hand."""

    def __init__(self, url):
        self.now = 1000.0
        self.store, self.redis = Store(url, lambda: self.now), redis.Redis.from_url(url)

    def task(self, task_id, group=A, status=Status.RUNNING):
        self.now += 1
        asked = {"chat": Chat(id=group), "requester": Person(id=1, name="Ann"), "language": "en"}
        task = Task(
            id=task_id, procedure="relay", version=1, created=0, since=self.now, status=status, **asked
        )
        with self.store.transaction() as tx:
            self.store.tasks.save(tx, task, [], None)
            self.store.tasks.file(tx, task)

    def put(self, task, content, cap=CAP):
        return self.store.files.of(task, cap).put(BytesIO(content)).digest

    def get(self, task, digest):
        return b"".join(self.store.files.of(task, 0).read(digest).parts)

    def lack(self, task, size, cap=CAP):
        with pytest.raises(StorageFull) as refused:
            self.put(task, os.urandom(size), cap)
        return refused.value.lack

    def delete(self, task):
        with self.store.transaction() as tx:
            self.store.tasks.delete(tx, self.store.tasks.get(task))

    def blobs(self):
        self.store.holdings.sweep()
        return len(self.redis.keys("passto:blob:*"))

    def close(self):
        self.store.close()
        self.redis.close()


@pytest.fixture
def shelf(redis_url):
    with closing(Shelf(redis_url)) as shelf:
        shelf.task("T1")
        yield shelf


@pytest.fixture
def own(tmp_path):
    """On a server whose settings may be changed."""
    with RedisServer(tmp_path, durable=False) as server, closing(Shelf(server.url)) as shelf:
        shelf.task("T1")
        yield shelf


@pytest.mark.parametrize("size", [0, 1, PART, 2 * PART + 1])
def test_a_file_comes_back_whole_and_is_kept_once(shelf, size):
    content = os.urandom(size)
    digest = shelf.put("T1", content)
    assert shelf.put("T1", content) == digest == sha256(content).hexdigest()
    assert shelf.get("T1", digest) == content
    assert shelf.store.tasks.weight() == size


def test_a_shared_file_lasts_as_long_as_its_last_task_also_one_of_the_first_release(shelf):
    new, old = shelf.put("T1", b"new"), sha256(b"old").hexdigest()
    shelf.redis.hset("passto:files:T1", old, b"old")
    shelf.task("T2")
    with shelf.store.transaction() as tx:
        shelf.store.holdings.share(tx, "T1", "T2")
    assert shelf.blobs() == 1
    assert shelf.redis.hget("passto:tasks:weights", "T2") == b"6"

    shelf.delete("T1")
    shelf.store.files.of("T2", 0).replace(old, BytesIO(b"clean"))
    assert shelf.blobs() == 2
    assert (shelf.get("T2", new), shelf.get("T2", old)) == (b"new", b"clean")
    shelf.delete("T2")
    assert (shelf.blobs(), shelf.store.tasks.weight()) == (0, 0)


def test_a_file_that_is_sifted_twice_keeps_its_other_words(shelf):
    digest = shelf.put("T1", b"Zorblax asks 15.")
    sift = Sift(task="T1", digests=[digest], spoiled=[digest], words="Zorblax", removes=True)
    counts = [do_legwork(shelf.store, CAP, Chat(id=A), sift, None).data["count"] for _ in range(2)]
    assert (counts, shelf.get("T1", digest).decode()) == ([1, 0], "[…] asks 15.")


def test_a_pdf_or_an_rtf_that_no_record_quotes_is_read_for_the_words(shelf):
    page = b"BT /F 12 Tf 20 100 Td <%s> Tj ET"
    other = pdf(page % b"Acme".hex().encode())
    files = (
        pdf(page % b"Zorblax".hex().encode()),
        rb"{\rtf1\ansi Zor{\lang9 b}lax\par}",
        other,
        b"%PDF-1.4 cut",
    )
    digests = [shelf.put("T1", file) for file in files]
    sift = Sift(task="T1", digests=digests, spoiled=[], words="Zorblax", removes=True)
    assert do_legwork(shelf.store, CAP, Chat(id=A), sift, None).data["count"] == 2
    assert [shelf.get("T1", digest) for digest in digests] == ["[…]".encode()] * 2 + list(files[2:])


def test_what_a_dead_writer_left_goes(shelf):
    class Dying(BytesIO):
        def read(self, size):
            if size == PART and self.tell():
                raise KeyboardInterrupt
            return super().read(size)

    with pytest.raises(KeyboardInterrupt):
        shelf.store.files.of("T1", CAP).put(Dying(bytes(2 * PART)))
    assert (shelf.blobs(), shelf.store.holdings.digests("T1")) == (1, [])
    shelf.now += 61
    assert shelf.blobs() == 0


def test_a_file_that_goes_while_it_is_read_is_never_taken_for_a_short_one(shelf):
    parts = shelf.store.files.of("T1", 0).read(shelf.put("T1", bytes(2 * PART))).parts
    next(parts)
    shelf.delete("T1")
    assert shelf.blobs() == 0
    with pytest.raises(FileNotFoundError):
        next(parts)


def test_a_group_leaves_room_for_the_others_and_the_operators_hear_once(shelf):
    shelf.task("T2", B)
    shelf.put("T1", bytes(750), cap=1000)
    assert [shelf.lack("T1", 1, cap=1000) for _ in range(2)] == [Lack.SHARE] * 2
    assert shelf.store.inbox.length() == 1
    assert shelf.store.capacity.shortages(1000) == (Shortage(lack=Lack.SHARE, chat=A),)
    shelf.put("T2", bytes(150), cap=1000)
    assert shelf.lack("T2", 101, cap=1000) is Lack.LIMIT

    shelf.task("T1", A, Status.FINISHED)
    assert shelf.store.capacity.shortages(1000) == ()


def test_the_heaviest_group_loses_its_ended_tasks_first(shelf):
    for task, group, size in ("T1", B, 100), ("T2", A, 400), ("T3", A, 401), ("T4", A, 402):
        shelf.task(task, group)
        shelf.put(task, bytes(size))
        shelf.task(task, group, Status.FINISHED)
    with shelf.store.transaction() as tx:
        shelf.store.tasks.evict(tx, 1000)
    assert [task for task in ("T1", "T2", "T3", "T4") if not shelf.store.tasks.get(task)] == ["T2"]


@pytest.mark.parametrize("tells", [True, False])
def test_a_file_past_maxmemory_is_refused_and_leaves_nothing(own, tells):
    own.redis.config_set("maxmemory", own.redis.info()["used_memory"] + 3_000_000)
    if not tells:
        own.redis.execute_command("ACL SETUSER default -info")
    assert own.lack("T1", 6_000_000) is Lack.MEMORY
    assert own.blobs() == 0
    assert own.get("T1", own.put("T1", b"small")) == b"small"


def test_a_disk_that_others_fill_is_noticed_without_a_file(own, monkeypatch):
    usage = shutil.disk_usage("/")._replace(total=10**9, free=60_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    own.store.capacity.look_out()
    ((_, alert),) = own.store._client.xrange(INBOX)
    assert b'"storage.disk"' in alert[b"event"]
    assert own.lack("T1", 1) is Lack.DISK


def test_a_backup_has_the_files_of_its_moment_though_they_go_meanwhile(shelf):
    content = os.urandom(3 * PART)
    digest = shelf.put("T1", content)
    reading, values = shelf.store.snapshots().read(), []
    while not (values and values[-1].key.startswith("passto:blob:")):
        values.append(next(reading))
    shelf.delete("T1")
    assert shelf.blobs() == 1
    values += reading
    assert shelf.blobs() == 0

    shelf.redis.flushdb()
    shelf.store.snapshots().write(values)
    assert shelf.get("T1", digest) == content


@pytest.mark.parametrize("memory", [6_000_000, 1])
def test_a_restore_that_does_not_fit_says_so(own, memory):
    own.put("T1", bytes(8_000_000))
    values = list(own.store.snapshots().read())
    own.redis.execute_command("FLUSHDB", "SYNC")  # Valkey would else free the memory later
    own.redis.config_set("maxmemory", memory)
    with pytest.raises(StoreError, match="too little memory or disk"):
        own.store.snapshots().write(values)
