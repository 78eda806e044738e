"""Reading an answer within a size and a deadline, since the timeouts of requests cover only one read."""

import time

import requests

AS_IT_IS = {"Accept-Encoding": "identity"}  # Ask with these headers, since nothing is unpacked.


def read_within(response: requests.Response, most: int, until: float) -> bytes:
    """It stops a little past `most`. At `until`, on the monotonic clock, it raises a TimeoutError."""
    data = bytearray()
    while len(data) <= most and (chunk := response.raw.read1(1 << 16, decode_content=False)):
        data += chunk
        if time.monotonic() > until:
            raise TimeoutError
    return bytes(data)
