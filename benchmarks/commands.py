"""The commands, from their start to their result."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from tests.harness import COMMAND, server

from .timing import duration, heading, race, row


def main():
    heading("Commands", "command", "time", "beside")
    calls = ([sys.executable, "-c", f"import {module}"] for module in ("oga_widgets", "sklearn.linear_model"))
    ours, theirs = race(*(lambda call=call: subprocess.run(call, check=True) for call in calls))
    row("`import oga_widgets`", duration(ours), f"`import sklearn.linear_model`: {duration(theirs)}")
    row("`oga-widgets --help`", duration(race(lambda: subprocess.check_output([*COMMAND, "--help"]))[0]), "")
    with tempfile.TemporaryDirectory() as folder:
        for arguments in (), ("lab",):
            start = perf_counter()
            with server(folder, *arguments):
                row(
                    f"`{' '.join(['oga-widgets', *arguments])}`, until it answers", duration(perf_counter() - start), ""
                )
        start = perf_counter()
        subprocess.run([*COMMAND, "export", site := Path(folder, "site")], check=True, capture_output=True)
        size = sum(path.stat().st_size for path in site.rglob("*.*"))
        row("`oga-widgets export`", duration(perf_counter() - start), f"the site has {size / 1e6:.0f} MB")
