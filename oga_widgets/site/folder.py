"""Writing into a folder that may hold other people's files. A list of checksums says which files are ours."""

import json
import shutil
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

LIST = "oga-widgets-files.json"


def check_free(folder: Path, names: Iterable[str], new: dict[str, str] | None = None) -> None:
    """Refuse if one of these files exists, and is neither as an export left it nor equal to the `new` one."""
    folder.mkdir(parents=True, exist_ok=True)
    ours = _listed(folder)
    for name in names:
        path = folder / name
        if path.is_symlink() or (path.exists() and _checksum(path) not in (ours.get(name), (new or {}).get(name))):
            raise ValueError(
                f"{path} was not written by an export, or has been changed since. Move it, or export elsewhere."
            )


def deliver(staging: Path, folder: Path) -> int:
    """Copy the new site in, and remove what an earlier export left that is no longer needed."""
    new = {path.relative_to(staging).as_posix(): _checksum(path) for path in staging.rglob("*") if path.is_file()}
    check_free(folder, new, new)
    old = _listed(folder)
    stale = [path for path in folder.glob("frames/*/*") if path.relative_to(folder).as_posix() not in new]
    stale += [path for path in folder.glob("*.html") if path.name not in new]
    for path in stale:
        if old.get(path.relative_to(folder).as_posix()) == _checksum(path):
            path.unlink()
            if path.parent != folder and not any(path.parent.iterdir()):
                path.parent.rmdir()
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(staging / name, folder / name)
    (folder / LIST).write_text(json.dumps({"written by oga-widgets export": new}, indent=0))
    return sum((folder / name).stat().st_size for name in new)


def _listed(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / LIST).read_bytes())["written by oga-widgets export"])
    except FileNotFoundError:
        return {}
    except ValueError, KeyError, TypeError:
        raise ValueError(f"{folder / LIST} was not written by an export. Move it, or export elsewhere.") from None


def _checksum(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest() if path.is_file() else "a folder"
