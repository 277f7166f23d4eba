"""The real settings, with a throwaway data folder and a fourth, tiny system."""

import atexit
import os
import shutil
import socket
import tempfile

os.environ.setdefault("RPGTOOLS_THROTTLE_SCALE", "1000")  # every test comes from one address
os.environ.setdefault("RPGTOOLS_DAILY_BACKUPS", "0")
if "RPGTOOLS_TEST_SERVER" not in os.environ:
    os.environ["RPGTOOLS_DATA_DIR"] = tempfile.mkdtemp(prefix="rpgtools-tests-")
    atexit.register(shutil.rmtree, os.environ["RPGTOOLS_DATA_DIR"], ignore_errors=True)
    # No test can reach Discord. Unless it has a stand-in, it and the servers that it starts send
    # to this socket of our own, which never listens.
    _nowhere = socket.socket()
    _nowhere.bind(("127.0.0.1", 0))
    atexit.register(_nowhere.close)
    os.environ["RPGTOOLS_DISCORD_URL"] = f"http://127.0.0.1:{_nowhere.getsockname()[1]}"

from rpgtools.settings import *  # noqa: F403
from rpgtools.settings import ASSETS, INSTALLED_APPS, STATICFILES_DIRS, TEMPLATES

INSTALLED_APPS += ["tests.brawn"]
TEMPLATES[0]["DIRS"] += [ASSETS / "tests/brawn/templates"]
STATICFILES_DIRS += [ASSETS / "tests/brawn/static"]

if "RPGTOOLS_TEST_SERVER" not in os.environ:
    SECRET_KEY = "for tests only"
    STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
    PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
