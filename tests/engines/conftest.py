"""Real WebKit and Firefox, through selenium. `.ci/engines` installs them and runs these tests."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from tests.engines.reader import Reader
from tests.server import Server


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not on the PATH; .ci/engines installs it")


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr").glob("lib/*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(options=options, service=service)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(program("geckodriver"))
    return webdriver.Firefox(options=options, service=service)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture(scope="package", params=[webkit, firefox])
def driver(request):
    os.environ.update(
        SE_OFFLINE="true", SE_AVOID_STATS="true"
    )  # selenium fetches and reports nothing
    with request.param() as driver:
        driver.set_window_size(500, 844)  # neither goes as narrow as a phone
        yield driver


@pytest.fixture
def ann(driver, server, request):
    """Someone at that browser, with no cookies."""
    driver.get(f"{server.url}/healthz")
    driver.delete_all_cookies()
    reader = Reader(driver, server.url)
    yield reader
    if folder := os.environ.get("RPGTOOLS_SHOTS"):
        driver.save_screenshot(str(Path(folder) / f"{request.node.name}.png"))
