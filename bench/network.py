"""Machines made of network namespaces: a hub, and hosts that each have one link to it.

A host has no loopback of its own. Its 127.0.0.1 is routed to the hub's, where Redis and the stand-ins
listen, so nothing has to listen on another address. The real machine's network is not touched.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_CARRY_LOOPBACK = "echo 1 > /proc/sys/net/ipv4/conf/all/route_localnet"


@dataclass(frozen=True)
class Namespace:
    name: str

    def running(self, *command: str) -> list[str]:
        return ["ip", "netns", "exec", self.name, *command]

    def ip(self, words: str) -> None:
        subprocess.run(["ip", "-n", self.name, *words.split()], check=True)


@dataclass(frozen=True)
class Host:
    hub: Namespace
    inside: Namespace
    link: str

    def cut(self) -> None:
        self.hub.ip(f"link set {self.link} down")

    def mend(self) -> None:
        self.hub.ip(f"link set {self.link} up")


@contextmanager
def namespace(role: str) -> Iterator[Namespace]:
    made = Namespace(f"passto-{os.getpid()}-{role}")
    subprocess.run(["ip", "netns", "add", made.name], check=True)
    try:
        subprocess.run(made.running("sh", "-c", _CARRY_LOOPBACK), check=True)
        yield made
    finally:
        subprocess.run(["ip", "netns", "delete", made.name], check=True)


@contextmanager
def host(hub: Namespace, number: int) -> Iterator[Host]:
    with namespace(f"host{number}") as inside:
        made, subnet = Host(hub, inside, f"host{number}"), f"10.0.{number}"
        hub.ip(f"link add name {made.link} type veth peer name uplink netns {inside.name}")
        hub.ip(f"address add {subnet}.1/24 dev {made.link}")
        made.mend()
        inside.ip(f"address add {subnet}.2/24 dev uplink")
        inside.ip("link set uplink up")
        inside.ip(f"route add 127.0.0.1 via {subnet}.1")
        yield made
