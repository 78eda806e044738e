from tests.support.browser import server_for_a_file  # noqa: F401
