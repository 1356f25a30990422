"""Real servers on 127.0.0.1 and a real Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMAND = (sys.executable, "-m", "oga_widgets")


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-quic"])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=30):
    """Wait for `condition()` to give something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log
        self.url = f"http://127.0.0.1:{port}/"

    def lesson(self, name):
        return f"{self.url}voila/render/{name}.ipynb"

    def listening(self):
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextmanager
def server(folder, *arguments, command=COMMAND, **environment):
    """Run `oga-widgets` in `folder`, which also takes its log and Jupyter's own files."""
    port, log = free_port(), Path(folder) / "server.log"
    private = {f"JUPYTER_{kind}_DIR": str(Path(folder) / f".{kind}") for kind in ("CONFIG", "DATA", "RUNTIME")}
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, *map(str, arguments), "--no-browser", "--port", str(port)],
            cwd=folder,
            env=os.environ | private | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        running = Server(process, port, log)
        until(running.listening, 60)
        yield running
    finally:
        process.terminate()
        process.wait(30)
