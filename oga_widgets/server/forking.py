"""Kernels that are forked from one warm process, on Linux. They start at once, and share its libraries' memory."""

import json
import multiprocessing
import os
import sys
from pathlib import Path
from threading import Thread
from typing import Any

from jupyter_client.provisioning import LocalProvisioner
lazy import ipywidgets
lazy import matplotlib
lazy from ipykernel.kernelapp import IPKernelApp

NAME = "oga-widgets-fork"  # of this provisioner's entry point


class ForkingProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        if Path(cmd[0]).parent != Path(sys.executable).parent or "ipykernel_launcher" not in cmd:
            return await super().launch_kernel(cmd, **options)  # a notebook that asks for some other kernel
        arguments = cmd[cmd.index("ipykernel_launcher") + 1 :]
        environment = json.loads(json.dumps(options["env"]))  # plain text: Voila's own keys would import all of Voila
        self.process: Any = Forked(arguments, environment, options.get("cwd") or ".")
        return self.connection_info


class Forked:
    """As much of a Popen as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, *arguments: Any) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([f"{__package__}.warm"])
        self._process = context.Process(target=_be_a_kernel, args=arguments)
        self._process.start()
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> int | None:
        self._process.join()
        return self.poll()

    def send_signal(self, number: int) -> None:
        if self._process.pid and self.poll() is None:
            os.kill(self._process.pid, number)


def _be_a_kernel(arguments: list[str], environment: dict[str, str], folder: str) -> None:
    os.setsid()  # Ctrl-C is for the server
    os.environ.update(environment)
    os.chdir(folder)
    Thread(target=_end_with_the_server, daemon=True).start()
    kernel = IPKernelApp.instance()
    kernel.initialize([*arguments, "--HistoryManager.enabled=False", f"--IPKernelApp.parent_handle={os.getppid()}"])
    # Both do this on import, but they were imported before there was a kernel.
    ipywidgets.register_comm_target()
    matplotlib.rcParams["backend"] = os.environ["MPLBACKEND"]
    kernel.start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
