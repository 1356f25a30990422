"""`python routes.py TABLE MODULE …` runs a server as `python -m MODULE …` does, and writes its routes to TABLE."""

import json
import runpy
import sys
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.routing import RuleRouter
from tornado.web import RequestHandler


def routes(router):
    """Each route's pattern, with the methods that its handler has."""
    for rule in router.rules:
        if isinstance(rule.target, RuleRouter):
            yield from routes(rule.target)
        else:
            handlers = {method: getattr(rule.target, method.lower()) for method in rule.target.SUPPORTED_METHODS}
            methods = [method for method, handler in handlers.items() if handler is not RequestHandler.get]
            yield rule.matcher.regex.pattern, methods or ["GET"]


if __name__ == "__main__":
    table, module = sys.argv[1:3]
    del sys.argv[1:3]
    add_sockets = HTTPServer.add_sockets

    def record_and_listen(server, sockets):
        Path(table).write_text(json.dumps(list(routes(server.request_callback.default_router))))
        add_sockets(server, sockets)

    HTTPServer.add_sockets = record_and_listen
    runpy.run_module(module, run_name="__main__", alter_sys=True)
