"""Starting real WebKit and Firefox. Playwright drives only its own patched builds of them."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.browser.visitors import LAN_HOST
from tests.support.servers import PATIENCE, free_port

_FIREFOX_PREFERENCES = {
    "network.dns.localDomains": LAN_HOST,
    "network.proxy.type": 0,
    # Firefox is to speak to the test's server and to nobody else.
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.topsites.contile.enabled": False,
    "browser.translations.enable": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


@contextmanager
def firefox(programs, home):
    options = webdriver.FirefoxOptions()
    options.binary_location = programs["firefox"]
    options.add_argument("--headless")
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # Without this a release of Firefox ignores `services.settings.server`.
    environment = _environment(home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1")
    service = webdriver.FirefoxService(
        programs["geckodriver"], free_port(), log_output=str(home / "log"), env=environment
    )
    with webdriver.Firefox(options, service) as driver:
        yield _patient(driver)


@contextmanager
def webkit(programs, home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = programs["MiniBrowser"]
    options.add_argument("--automation")
    with _screen(programs["Xvfb"]) as display:
        environment = _environment(
            home,
            DISPLAY=display,
            GDK_BACKEND="x11",
            LIBGL_ALWAYS_SOFTWARE="1",
            NO_AT_BRIDGE="1",
            WEBKIT_DISABLE_DMABUF_RENDERER="1",
        )
        service = WebKitService(
            programs["WebKitWebDriver"], free_port(), log_output=str(home / "log"), env=environment
        )
        with webdriver.WebKitGTK(options, service) as driver:
            yield _patient(driver)


def _environment(home, **more):
    """A home of its own, and no proxy, so that nothing of the user's reaches the browser."""
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "TMPDIR")}
    return kept | {"HOME": str(home), "LANG": "C.UTF-8"} | more


def _patient(driver):
    driver.set_page_load_timeout(PATIENCE)
    driver.set_script_timeout(PATIENCE)
    driver.command_executor.client_config.timeout = 2 * PATIENCE
    return driver


@contextmanager
def _screen(xvfb):
    """Xvfb picks a free display, and prints its number when it is ready."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
