"""A visitor with no login, who asks every route of one of our own servers about a student's things."""

import json
import re
import sys
from http.client import HTTPConnection
from itertools import product
from urllib.parse import quote, urlsplit

import nbformat
from PIL import Image

from .harness import ROOT

SECRET = "what the student wrote"
NAMES = "diary.png", "diary.svg", "diary.txt", "diary.ipynb", "diary"
NO_KERNEL = "00000000-0000-0000-0000-000000000000"
GROUP = re.compile(r"\([^()]*\)\??")
# These are no credentials, since a visitor makes them up. They take a request past the checks that precede the login.
HEADERS = {"Cookie": "_xsrf=abcd", "X-XSRFToken": "abcd"}
SOCKET = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Key": "a", "Sec-WebSocket-Version": "13"}

# The routes that may answer anybody: the installed scripts and styles, the version, logging in, and "not found".
VOILA_ASSETS = {"voila/static/(.*)", "voila/templates/(.*)", "voila/api/themes/(.*)", "voila/labextensions/(.*)"}
LAB_ASSETS = {"static/(.*)", "static/lab/(.*)", "lab/api/themes/(.*)", "lab/extensions/(.*)"}
ICONS = {r"(favicon\.ico)", r"(robots\.txt)", r"(robots\.txt|favicon\.ico)"}
PUBLIC = VOILA_ASSETS | LAB_ASSETS | ICONS | {"api", "login", "logout", "oauth_callback", "(.*)"}


def recording(table, module):
    """The command that runs a server and writes its routes to `table`."""
    return [sys.executable, str(ROOT / "tests/routes.py"), str(table), module]


def leave_work(folder):
    """A student's files. The notebook shows the picture, which is 7 pixels wide."""
    (folder / "diary").mkdir(parents=True)
    Image.new("RGB", (7, 7)).save(folder / "diary.png")
    for name in "diary.svg", "diary.txt":
        (folder / name).write_text(SECRET)
    cells = [
        nbformat.v4.new_markdown_cell(SECRET),
        nbformat.v4.new_code_cell("from IPython.display import HTML; HTML('<img alt=mine src=diary.png>')"),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "diary.ipynb")


def sees_the_picture(page, url):
    page.route(re.compile("^https:"), lambda route: route.abort())  # Voila's own template would load fonts
    page.goto(url)
    page.wait_for_function("document.querySelector('img[alt=mine]')?.naturalWidth === 7", timeout=60_000)


def paths(pattern, names):
    """Paths that match a route, with each of `names` wherever the route takes one."""
    shape = pattern.removesuffix("$")
    while GROUP.search(shape):
        shape = GROUP.sub("{}", shape)
    shape = shape.replace(".*", "{}").replace("/?", "/").replace("\\", "")
    words = re.findall(r"[\w.]+", pattern.replace("\\", ""))
    found = set()
    for name in names:
        fillings = product([name, f"/{name}", f"/tree/{name}", "", *words], repeat=shape.count("{}"))
        matching = [path for path in (shape.format(*filling) for filling in fillings) if re.match(pattern, path)]
        found.update([path for path in matching if name in path][:2] or matching[:1])
    assert found, f"No path was found for {pattern}"
    return sorted(path for path in found if path.startswith("/"))


def ask(url, method, path, headers):
    server = HTTPConnection(urlsplit(url).netloc, timeout=30)
    server.request(method, path, headers=HEADERS | headers)
    reply = server.getresponse()
    body = reply.read().decode(errors="replace")
    server.close()
    return reply.status, body


def open_routes(url, table, folder, kernel):
    """The routes below `url` that do not refuse. No reply may show the work in `folder`, nor that it exists."""
    names = [*NAMES, kernel, quote(str(folder / "diary.png")), "lab/static/../../../diary.png"]
    prefix = urlsplit(url).path
    answered = set()
    for pattern, methods in json.loads(table.read_text()):
        requests = [("GET", SOCKET), *((method, {}) for method in methods)]
        for path, (method, headers) in product(paths(pattern, names), requests):
            if not path.startswith(prefix):
                continue
            status, body = ask(url, method, path, headers)
            assert SECRET not in body, path
            assert "diary" in path or "diary" not in body, path
            assert kernel in path or kernel not in body, path
            absent = path.replace("diary", "other").replace(kernel, NO_KERNEL)
            assert absent == path or ask(url, method, absent, headers)[0] == status, f"{method} {path}"
            only_lists_methods = method == "OPTIONS" and not body
            if status not in (301, 302, 403, 405) and not only_lists_methods:
                answered.add(pattern.removeprefix(prefix).removesuffix("$"))
    assert "voila/labextensions/(.*)" in answered, "The requests did not reach the server's routes"
    return answered
