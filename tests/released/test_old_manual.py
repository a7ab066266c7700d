"""Every example in the previous release's manual runs unchanged on today's code.

An example is a block of Python, a command in a shell block, or a `kabal` command in a sentence.
Each is run, unless `NOT_RUN` says why not. Only placeholders and the port are filled in.
"""

import asyncio
import re
import shlex
import subprocess
import sys

import pytest

from tests.released import from_git, webhook
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import PATIENCE, Kabal, environment, free_port, kabal, wait_for
from tests.support.typist import Command, home_in

NOT_RUN = {
    r"^(cloudflared|sudo (tailscale|certbot)) ": "it calls a service on the internet",
    r"^sudo (useradd|python3|/opt|systemctl|nginx|-u kabal)": "it needs root and a system service",
    r"docker compose |^echo .* \.env$": "it needs Docker, and a domain of one's own",
    r" caddy start ": "it asks for a certificate, and opens ports 80 and 443",
    r"^git checkout |^python3 run restore FILE ": "it is a step of going back to 1.0.0",
    r"^python3 run test$": "it is this suite",
    r"^python benchmarks/|-m tests\.faults ": "it is a tool of the source tree, and takes minutes",
    r" --lan\b": "it listens beyond loopback",
    r"^kabal bench\b": "it loads every core for half a minute",
    r"^kabal (admin( …)?|backup|board|doctor|restore|solve|verify)$": "a sentence names a command",
}
SERVES = r"(kabal serve|python3 run)( --(?!help).*)?$"
PLAYS = r"(kabal|python3 run) play\b"
ADDRESS = r"http://127\.0\.0\.1:8080|https://[\w.]+\.(com|net|org)|\bURL\b"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    from_git.extract(from_git.PREVIOUS, folder, "README.md", "docs", "examples")
    return folder


@pytest.fixture(scope="module")
def manual(release):
    return "\n".join(page.read_text() for page in sorted(release.rglob("*.md")))


@pytest.fixture(scope="module")
def commands(manual):
    """In the manual's order, each once."""
    blocks = "".join(re.findall(r"```sh\n(.*?)```", manual, re.S)).replace("\\\n", "")
    in_blocks = (" ".join(re.sub(r"(^|\s)#.*", "", line).split()) for line in blocks.splitlines())
    in_sentences = re.findall(r"`((?:kabal|curl|python3 run) [^`\n]*)`", manual)
    return [*filter(None, dict.fromkeys([*in_blocks, *in_sentences]))]


@pytest.fixture(scope="module")
def examples(commands):
    """Every command that is not excused, by the test that runs it."""
    found = {SERVES: [], PLAYS: [], "others": []}
    for command in commands:
        if not any(re.search(pattern, command) for pattern in NOT_RUN):
            kind = next((kind for kind in (SERVES, PLAYS) if re.search(kind, command)), "others")
            found[kind].append(command)
    assert all(found.values())
    return found


def filled(text, server, **placeholders):
    text = re.sub(ADDRESS, server.url, text)
    text = text.replace("kabal.example.org", f"127.0.0.1:{server.port}")
    for placeholder, value in placeholders.items():
        text = re.sub(rf"\b{placeholder}\b", value, text)
    return text


def words_of(command):
    """The settings that a command starts with, and the rest."""
    settings = {name.lower(): value for name, value in re.findall(r"KABAL_(\w+)=(\S+)", command)}
    words = shlex.split(command)[len(settings) :]
    return settings, [str(from_git.ROOT / "run") if word == "run" else word for word in words]


def run(command, server, typed=""):
    """As a shell would, beside that server."""
    for part in command.split(" | "):
        settings, (program, *arguments) = words_of(part)
        settings |= {"data_dir": server.data_dir, "port": server.port}
        if program == "kabal":
            ran = kabal(*arguments, stdin=typed, **settings)
        else:
            streams = {"input": typed, "capture_output": True, "text": True}
            env = environment(**settings)
            ran = subprocess.run([program, *arguments], env=env, timeout=PATIENCE, **streams)
        assert ran.returncode == 0, f"{command}\n{ran.stdout}{ran.stderr}"
        typed = ran.stdout
    return typed


def test_the_python_examples_run(release, manual, server):
    programs = re.findall(r"```python\n(.*?)```", manual, re.S)
    programs += [path.read_text() for path in release.glob("examples/*.py")]
    assert programs
    for program in programs:
        python = [sys.executable, "-c", filled(program, server)]
        ran = subprocess.run(python, capture_output=True, text=True, timeout=PATIENCE)
        assert (ran.returncode, ran.stderr, bool(ran.stdout)) == (0, "", True), program


async def test_the_commands_run(examples, start_server, arrive, tmp_path, monkeypatch):
    server = start_server()
    ada, twin = await arrive(server, "Ada"), await arrive(server, "Ada")
    await ada.practise(deck=OPEN_DECK)
    await play_all(ada, OPEN_LINE)
    await ada.wait_for_results()
    ids = {"ID": ada.race_id, "KEEP": ada.id, "OTHER": twin.id, "NAME": "wins", "SEED": "sunday"}
    ids["GROUP"] = (await ada.api.create_group("Sofa")).id
    monkeypatch.chdir(tmp_path)
    (tmp_path / "decks.txt").write_text(" ".join(OPEN_DECK))

    port = free_port()  # The recorded data's own is in use for minutes on end.
    async with webhook.listening(port) as chat:
        # A restore comes last, since the manual has it run with every node stopped.
        for command in sorted(examples["others"], key=lambda command: " restore " in command):
            if " restore " in command:
                await asyncio.to_thread(server.stop)
            typed = f"http://127.0.0.1:{port}/hook" if " chat connect " in command else ""
            printed = await asyncio.to_thread(run, filled(command, server, **ids), server, typed)
            assert '"reason"' not in printed, command  # curl exits with 0 on a refusal.
    assert len(chat.posts) == 1


def test_the_commands_that_serve_do(examples, tmp_path):
    for number, command in enumerate(examples[SERVES]):
        server = Kabal(tmp_path / str(number))
        settings, (program, *arguments) = words_of(filled(command, server))
        server.command, server.arguments = None if program == "kabal" else [program], arguments
        if "--public-url" in arguments:
            server.url = arguments[-1]
        try:
            server.start(**settings)
            wait_for(lambda server=server: server.url in server.log.read_text(), command)
            run(f"kabal doctor {server.url}", server)
        finally:
            server.stop()
        server.assert_no_faults()


async def test_the_commands_that_play_do(examples, server, arrive, tmp_path):
    """`python3 run play` is started as the `kabal play` that it hands over to."""
    host = await arrive(server, "Host")
    code = await host.create_room()
    for number, command in enumerate(examples[PLAYS]):
        _, words = words_of(filled(command, server, CDFGHJ=code))
        env = home_in(tmp_path / str(number), KABAL_PORT=str(server.port))
        with Command(*words[words.index("play") :], env=env) as terminal:
            if "--name" not in words:
                await terminal.see("What shall we call you?")
                terminal.type(f"Reader {number}\r")
            await terminal.see("Host" if "CDFGHJ" in command else "Practise")


def test_each_excuse_is_needed_and_an_excused_kabal_command_still_has_its_flags(commands):
    for pattern in NOT_RUN:
        excused = [command for command in commands if re.search(pattern, command)]
        assert excused, pattern
        for command in excused:
            if found := re.search(r"(?:^|bin/|node1 )kabal ([^…]*)", command):
                assert kabal(*shlex.split(found[1]), "--help").returncode == 0, command
