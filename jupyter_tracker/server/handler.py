"""HTTP: authentication, authorization and errors for every route."""

import asyncio
import json
from importlib import import_module
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.utils import ensure_async, url_path_join
from tornado import web

from jupyter_tracker.errors import NotFoundError, TrackerError
from jupyter_tracker.server.workspace import ForbiddenError, Workspace

MAX_BODY_BYTES = 1 << 20


class CompareHandler(JupyterHandler):
    """An address with no query, to which the server can append its token when it prints it."""

    @web.authenticated
    def get(self, project: str) -> None:
        self.redirect(f"{url_path_join(self.base_url, 'lab')}?tracker-compare={quote(project, safe='')}")


@web.stream_request_body
class ApiHandler(APIHandler):
    def initialize(self, workspace: Workspace) -> None:
        self._workspace, self._body = workspace, bytearray()

    def data_received(self, chunk: bytes) -> None:
        # What goes past the limit is dropped as it arrives, and the request is refused.
        self._body += chunk[: MAX_BODY_BYTES + 1 - len(self._body)]

    @web.authenticated
    async def get(self, name: str) -> None:
        self.set_header("Allow", "POST")
        self._refuse(405, "Jupyter Tracker's routes take POST requests with a JSON body.")

    put = patch = delete = get

    @web.authenticated
    async def post(self, name: str) -> None:
        if len(self._body) > MAX_BODY_BYTES:
            return self._refuse(413, f"The request is larger than the limit of {MAX_BODY_BYTES >> 20} MB.")
        routes: Any = await asyncio.to_thread(import_module, "jupyter_tracker.server.routes")
        route = routes.ROUTES.get(name)
        if route is None:
            return self._refuse(
                404, f"There is no route {name[:80]!r}. Reload the page if Jupyter Tracker was upgraded."
            )
        for action, resource in route.permissions:
            if not await ensure_async(self.authorizer.is_authorized(self, self.current_user, action, resource)):
                return self._refuse(403, f"You are not allowed to {action} {resource} on this server.")
        try:
            reply = await asyncio.to_thread(route.call, self._workspace, bytes(self._body))
        except TrackerError as error:
            status = {ForbiddenError: 403, NotFoundError: 404}.get(type(error), 400)
            return self._refuse(status, str(error))
        except Exception as error:
            self.log.exception("Jupyter Tracker failed on %s", name)
            return self._refuse(
                500, f"Jupyter Tracker failed ({type(error).__name__}). The server's log has the details."
            )
        finally:
            self._workspace.watcher.start()
        self.finish(reply)

    def _refuse(self, status: int, message: str) -> None:
        self.set_status(status)
        self.finish(json.dumps({"message": message}))
