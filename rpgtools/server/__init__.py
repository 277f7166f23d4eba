"""The ASGI layers in front of Django, and the server's logs."""
