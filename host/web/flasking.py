"""What the files of Flask routes share."""

import io
from functools import lru_cache

import segno
from flask import request

from host.web.access import Asker, bearer, client_address
from host.web.api import Api


@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    picture = io.BytesIO()
    segno.make(link, error="m").save(picture, "svg", border=2, light="#fff", omitsize=True)
    return picture.getvalue().decode()


def asker(api: Api) -> Asker:
    settings, forwarded_for = api.service.settings, ",".join(request.headers.getlist("X-Forwarded-For"))
    if named := request.headers.get(settings.client_header):
        address = client_address(named, "", ())
    else:
        address = client_address(request.remote_addr or "", forwarded_for, settings.proxies)
    return Asker(bearer(request.headers.get("Authorization", "")), address, request.host_url)
