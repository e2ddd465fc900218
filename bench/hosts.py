"""Two machines with a Router and a Brain each, on a Redis with a password and TLS. Links get cut."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import click

from bench import network
from bench.chaos.relays import RELAYS
from bench.chaos.trial import LOG_LEVEL, Trial
from bench.figures import HEADING, Figure
from bench.process import Process
from bench.rig import PASSTO, Rig, new_rig
from store.server import SETTINGS, find_server

TAKEOVER = 10  # seconds
OUTAGE = 15  # seconds that a link stays cut: longer than every lease
_PORT = 6380  # free, as the hub is new
_CERTIFY = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=redis "
    "-addext subjectAltName=IP:127.0.0.1 -keyout redis.key -out redis.crt"
)


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--relays", type=click.IntRange(1), default=200)
@click.option("--cuts", type=click.IntRange(1), default=4)
@click.option("--keep", type=click.Path(path_type=Path), help="A new folder to leave the logs and data in.")
@click.option("--hub", hidden=True)
def main(seed: int, relays: int, cuts: int, keep: Path | None, hub: str | None) -> None:
    """Cut off the machine of the Router on duty, again and again. Needs root, iproute2 and openssl."""
    if hub:
        sys.exit(0 if _holds(network.Namespace(hub), seed, relays, cuts, keep) else 1)
    if os.geteuid() or not (shutil.which("ip") and shutil.which("openssl")):
        raise click.UsageError("This makes network namespaces. Run it as root, with iproute2 and openssl.")
    find_server()  # the hub has no network to fetch it over
    with network.namespace("hub") as made:
        made.ip("link set lo up")
        # The stand-ins live in this program, so it runs again inside the hub.
        again = subprocess.Popen(
            made.running(sys.executable, "-m", "bench.hosts", *sys.argv[1:], "--hub", made.name)
        )
        signal.signal(signal.SIGTERM, lambda *_: again.terminate())
        sys.exit(again.wait())


def _holds(hub: network.Namespace, seed: int, relays: int, cuts: int, keep: Path | None) -> bool:
    with ExitStack() as stack:
        hosts = [stack.enter_context(network.host(hub, number)) for number in (1, 2)]
        rig = stack.enter_context(new_rig(keep))
        trial, routers, takeovers = Trial(rig, RELAYS, seed), {}, list[Figure]()
        _start_redis(rig)
        workers = [rig.start("builder", [*PASSTO, "worker", "builder"], LOG_LEVEL)]
        for host in hosts:
            routers[host] = rig.start("router", host.inside.running(*PASSTO, "router"), LOG_LEVEL)
            workers.append(rig.start("brain", host.inside.running(*PASSTO, "worker", "brain"), LOG_LEVEL))
        rig.wait(lambda: all(process.events("worker.ready") for process in (*workers, *routers.values())))

        def cut() -> None:
            trial.wait(lambda: trial.timers.empty() and sum(map(_is_on_duty, routers.values())) == 1)
            standby, leader = sorted(hosts, key=lambda host: _is_on_duty(routers[host]))
            leader.cut()
            trial.struck["cut link"] += 1
            since, asked = time.monotonic(), trial.ask()
            trial.timers.enter(OUTAGE, 0, leader.mend)
            trial.wait(lambda: _is_on_duty(routers[standby]))
            takeovers.append(
                Figure("Cut to the other Router on duty", time.monotonic() - since, "s", TAKEOVER)
            )
            trial.wait(lambda: asked.posts)
            takeovers.append(Figure("  to the ACK of a new request", time.monotonic() - since, "s"))

        trial.run(relays, [(relays * (nth + 1) // (cuts + 1), cut) for nth in range(cuts)])
        rig.close()
        click.echo("\n".join([HEADING, *(figure.row() for figure in takeovers), ""]))
        return trial.verdict() and not any(figure.is_missed for figure in takeovers)


def _start_redis(rig: Rig) -> None:
    data, certificate = rig.folder / "data", rig.folder / "redis.crt"
    data.mkdir()
    subprocess.run(_CERTIFY.split(), cwd=rig.folder, check=True, capture_output=True)
    password = rig.secrets["REDIS_PASSWORD"] = secrets.token_hex(16)
    settings = SETTINGS | {
        "bind": "127.0.0.1",
        "dir": data,
        "requirepass": password,
        "tls-port": _PORT,
        "tls-cert-file": certificate,
        "tls-key-file": rig.folder / "redis.key",
        "tls-auth-clients": "no",
    }
    (rig.folder / "redis.conf").write_text("".join(f'{name} "{value}"\n' for name, value in settings.items()))
    rig.settings["redis_url"] = f"rediss://:${{REDIS_PASSWORD}}@127.0.0.1:{_PORT}?ssl_ca_certs={certificate}"
    rig.start("redis", [str(find_server()), "redis.conf"])


def _is_on_duty(router: Process) -> bool:
    return len(router.events("router.on_duty")) > len(router.events("router.off_duty"))


main()
