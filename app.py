"""Where `flask run` and WSGI servers find the app. `partyhost serve` runs the same one."""

from host.wiring import Host, create_app, log

__all__ = ["Host", "create_app", "log"]
