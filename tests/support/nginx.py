"""Real nginx on loopback, set up as docs/hosting.md says or with a part of that changed."""

import base64
import hashlib
import re
import shutil
import socket
import subprocess
from pathlib import Path

import platformdirs

from hatch_build import one_at_a_time
from tests.support.apt import apt_get
from tests.support.servers import free_port, wait_for

HOSTING = Path(__file__).parents[2] / "docs/hosting.md"
USER, PASSWORD, PASSWORD_IN_URL = "family", "på@ng:/#1", "p%C3%A5%40ng%3A%2F%231"

_CONFIG = """
daemon off; master_process off; pid {folder}/pid; error_log stderr; error_log {folder}/error.log;
events {{}}
http {{
    access_log {folder}/access.log;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    {servers}
}}
"""


def nginx_program():
    fetched = platformdirs.user_cache_path("kabal") / "nginx"

    def found():
        return shutil.which("nginx") or shutil.which("nginx", path=fetched / "usr/sbin")

    with one_at_a_time(Path(__file__)):
        if not found():
            # Unpacked and not installed, since installing would start a service on port 80.
            fetched.mkdir(parents=True, exist_ok=True)
            apt_get("download", "nginx", cwd=fetched)
            for package in fetched.glob("nginx_*.deb"):
                subprocess.run(["dpkg", "-x", package, fetched], check=True)
    assert found(), "this test needs nginx on PATH"
    return found()


class Nginx:
    """Its address is known before it starts, since Kabal may have to be told it."""

    def __init__(self, folder, exits, path="", *, tls=False, password=False):
        self.port = free_port()
        self.folder = folder / f"nginx-{self.port}"
        self.folder.mkdir()
        self.path, self.tls, self.password = path, tls, password
        self.origin = f"http{'s' * tls}://127.0.0.1:{self.port}"
        self.url = self.origin + path
        self.with_password = self.url.replace("//", f"//{USER}:{PASSWORD_IN_URL}@")
        self.certificate = self.folder / "certificate.pem"
        self._exits = exits

    def before(self, server, *, without=(), change=(), extra="", cuts_path=False):
        """`without` names lines of the recipe to leave out, and `change` is (old, new).

        `extra` is one more location.
        """
        recipe = re.search(r"location / {.*?}", HOSTING.read_text(), re.S)[0]
        lines = [line for line in recipe.splitlines() if not any(cut in line for cut in without)]
        recipe = "\n".join(lines).replace(":8080", f":{server.port}{'/' * cuts_path}")
        recipe = re.sub(r"(location )/", rf"\1{self.path}/", recipe)
        if change:
            assert change[0] in recipe
            recipe = recipe.replace(*change)
        if extra:
            recipe += f"location {extra}"
        if self.path:
            recipe += "location / { return 404; }"
        recipe += self._password() * self.password + (self._certify() if self.tls else "")
        return self._start(
            f"server {{ listen 127.0.0.1:{self.port} {'ssl' * self.tls}; {recipe} }}"
        )

    def whole(self, server, plain_port):
        """Both of the recipe's servers, with only the ports and the certificate changed."""
        recipe = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(), re.S)[1]
        recipe = re.sub(r"(listen \[::\]|ssl_certificate ).*;", "", recipe)
        recipe = re.sub(r"ssl_certificate_key .*;", self._certify(), recipe)
        recipe = recipe.replace("listen 80", f"listen 127.0.0.1:{plain_port}")
        recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        return self._start(recipe.replace(":8080", f":{server.port}"))

    def _start(self, servers):
        config = self.folder / "nginx.conf"
        config.write_text(_CONFIG.format(folder=self.folder, servers=servers))
        command = [nginx_program(), "-e", "stderr", "-p", self.folder, "-c", config]
        process = self._exits.enter_context(subprocess.Popen(command))
        self._exits.callback(process.kill)

        def is_listening():
            assert process.poll() is None, "nginx did not start"
            with socket.socket() as probe:
                return not probe.connect_ex(("127.0.0.1", self.port))

        wait_for(is_listening, "nginx")
        return self

    def requests(self):
        """The path and the status of each one that has ended."""
        return re.findall(r'"\w+ (\S+) HTTP/1.1" (\d+)', (self.folder / "access.log").read_text())

    def _password(self):
        hashed = base64.b64encode(hashlib.sha1(PASSWORD.encode()).digest()).decode()
        (self.folder / "passwords").write_text(f"{USER}:{{SHA}}{hashed}\n")
        return f"auth_basic Kabal; auth_basic_user_file {self.folder}/passwords;"

    def _certify(self):
        key = self.folder / "key.pem"
        request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        name = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
        files = ["-keyout", key, "-out", self.certificate]
        subprocess.run([*request.split(), *name.split(), *files], check=True, capture_output=True)
        return f"ssl_certificate {self.certificate}; ssl_certificate_key {key};"
