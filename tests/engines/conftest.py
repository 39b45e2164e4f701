"""Firefox and WebKitGTK, through Selenium. These run only with `--engines`."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

QUIET = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} is not installed: see .ci/run")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, setting in QUIET.items():
        options.set_preference(name, setting)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen that nobody sees."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="package", params=[firefox, webkit])
def driver(request):
    os.environ["SE_OFFLINE"] = "true"  # Selenium is to fetch no browser of its own
    with request.param() as started:
        started.set_window_size(1280, 900)
        started.set_script_timeout(180)
        yield started
