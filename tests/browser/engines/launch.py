"""Starts each engine's browser, with reduced motion and no way to look up an outside host.

Every driver is given by its path. Selenium would otherwise go online for one. The stylesheets let
a toolbar, and so its window, shrink to a phone's width.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from scripts.programs import find


def environment(home):
    """Keeps the browser's files in `home`, and the developer's desktop and proxy out."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def chromium(home):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.add_argument("--headless")
    options.add_argument("--force-prefers-reduced-motion")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.ChromeService(shutil.which("chromedriver"), env=environment(home))
    return webdriver.Chrome(options, service)


def firefox(home):
    write(home / "profile/chrome/userChrome.css", "* { min-width: 0 !important }")
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr") or find("firefox")
    options.add_argument("--headless")
    options.add_argument("--profile")
    options.add_argument(str(home / "profile"))
    options.set_preference("toolkit.legacyUserProfileCustomizations.stylesheets", True)
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(find("geckodriver"), env=environment(home))
    return webdriver.Firefox(options, service)


@contextmanager
def webkit(home):
    """Its test browser has no services of its own to call, and no headless mode."""
    write(home / ".config/gtk-3.0/gtk.css", "* { min-width: 0; padding: 0 }")
    write(home / ".config/gtk-3.0/settings.ini", "[Settings]\ngtk-enable-animations=false")
    with screen() as display:
        env = {**environment(home), "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(service=service) as driver:
            # It leaves some screenshots unanswered. Selenium asks again after a timeout.
            driver.command_executor.client_config.timeout = 45
            yield driver


@contextmanager
def screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
