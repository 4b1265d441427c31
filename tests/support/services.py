"""Redis and nginx, as real processes on loopback."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from importlib.util import find_spec

from tests.support.needs import need


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(port, process):
    for _ in range(1000):
        assert process.poll() is None, f"{process.args[0]} exited"
        try:
            socket.create_connection(("127.0.0.1", port)).close()
        except OSError:
            time.sleep(0.01)
        else:
            return
    raise TimeoutError(f"{process.args[0]} did not start")


class RedisProcess:
    """A durable Redis, set up as in docker-compose.yml."""

    def __init__(self, folder):
        self.program = shutil.which("redis-server") or shutil.which("valkey-server")
        need(self.program, "redis-server")
        need(find_spec("redis"), "the redis library, from the system group")
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        options = f"--bind 127.0.0.1 --port {self.port} --appendonly yes --appendfsync always"
        command = [self.program, *options.split(), "--dir", self.folder, "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for_port(self.port, self.process)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


@contextmanager
def nginx(folder, port, server_block):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    need(program, "nginx")
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in temporary)
    config = folder / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log off; {paths}\n{server_block}\n}}"
    )
    process = subprocess.Popen([program, "-e", "stderr", "-c", config])
    try:
        wait_for_port(port, process)
        yield
    finally:
        process.kill()
        process.wait()
