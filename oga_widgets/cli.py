"""The `oga-widgets` command."""

import argparse
import os
from pathlib import Path

from .server.lessons import FOLDER, copy_lessons


def main(argv: list[str] | None = None) -> None:
    parser = _parser()
    args = parser.parse_args(argv, argparse.Namespace(port=None, no_browser=False))
    if args.port is not None and not 1 <= args.port <= 65535:
        parser.error(f"--port must be from 1 to 65535, not {args.port}")
    # Kernels inherit these. The problems are small, and threads would only compete with other kernels.
    for name in "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "JUPYTER_PREFER_ENV_PATH":
        os.environ.setdefault(name, "1")
    if args.command == "lab":
        try:
            copied = copy_lessons(args.folder)
        except OSError as error:
            parser.error(f"cannot copy the lessons to {args.folder}: {error.strerror}")
        for name, new in copied.items():
            print(f"{'Copied' if new else 'Kept your'} {args.folder / name}", flush=True)
        _lab(args.folder, args.port or 8888, not args.no_browser)
    else:
        if not any(args.lessons.glob("*.ipynb")):
            parser.error(f"there are no notebooks in {args.lessons}")
        from .server.app import serve

        serve(args.port or 8866, not args.no_browser, args.lessons.resolve())


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--port", type=int, help="the port on 127.0.0.1 (default: 8866, or 8888 for lab)")
    common.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    about = "Lessons on greedy approximation. With no command, serve them as a web page."
    parser = argparse.ArgumentParser(prog="oga-widgets", description=about, parents=[common])
    parser.add_argument("--lessons", metavar="DIR", type=Path, default=FOLDER, help="serve your own notebooks")
    commands = parser.add_subparsers(dest="command")
    lab = commands.add_parser("lab", parents=[common], help="copy the lessons to a folder and open JupyterLab")
    where = "where to put them (default: oga-lessons); files already there are kept"
    lab.add_argument("folder", metavar="DIR", nargs="?", type=Path, default=Path("oga-lessons"), help=where)
    return parser


def _lab(folder: Path, port: int, open_browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.port={port}",
            "--ServerApp.allow_root=True",  # containers often have no other user; the token is still required
            f"--LabApp.open_browser={open_browser}",
            # Nothing is fetched from the internet: no news, no update check, no list of extensions.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )
