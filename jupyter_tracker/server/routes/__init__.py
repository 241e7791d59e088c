"""Every route. Each runs in a worker thread."""

from jupyter_tracker.server.routes import cohorts, detail, projects, registration, table
from jupyter_tracker.server.routing import ROUTES

__all__ = ["ROUTES", "cohorts", "detail", "projects", "registration", "table"]
