"""Starts a browser with no window, which talks to nobody. Firefox needs geckodriver on the PATH."""
import os
import shutil
from typing import Any

from selenium import webdriver

WIDE = (1280, 900)


def program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not installed")


def start_chromium() -> Any:
    options: Any = webdriver.ChromeOptions()
    for flag in ("--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
                 "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Its sandbox cannot start as root.
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=webdriver.chrome.service.Service(program("chromedriver")), options=options)


def start_firefox() -> Any:
    options: Any = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    service = webdriver.firefox.service.Service(program("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


def start(name: str) -> Any:
    browser = {"chromium": start_chromium, "firefox": start_firefox}[name]()
    browser.set_window_size(*WIDE)
    return browser
