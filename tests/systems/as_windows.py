"""A pytest plugin that shows the tests what they would find on Windows.

    uv run python -m pytest -p tests.systems.as_windows

Only the tests' own imports are changed. The product's are checked by `mypy --platform win32`.
"""

import builtins
from pathlib import Path

ABSENT_MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty", "uvloop"}
ABSENT_NAMES = {
    "os": "fork getuid geteuid getgid killpg mkfifo openpty setsid sysconf uname O_NONBLOCK",
    "pexpect": "spawn run",
    "signal": "SIGALRM SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGQUIT SIGSTOP SIGTSTP SIGWINCH",
    "socket": "AF_UNIX SO_REUSEPORT",
    "sys": "",
    "time": "tzset clock_gettime",
}
CHANGED = {("sys", "platform"): "win32", ("os", "name"): "nt"}


class WindowsModule:
    """Stands for a module. What a test patches on it reaches the real one."""

    __slots__ = ["_module"]

    def __init__(self, module):
        object.__setattr__(self, "_module", module)

    def __getattr__(self, name):
        if name in ABSENT_NAMES[self._module.__name__].split():
            raise AttributeError(f"on Windows, {self._module.__name__} has no {name}")
        return CHANGED.get((self._module.__name__, name)) or getattr(self._module, name)

    def __setattr__(self, name, value):
        setattr(self._module, name, value)


def import_as_windows(name, globals=None, locals=None, fromlist=(), level=0):
    by_a_test = (globals or {}).get("__name__", "").startswith("tests.")
    if by_a_test and name in ABSENT_MODULES:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    module = real_import(name, globals, locals, fromlist, level)
    return WindowsModule(module) if by_a_test and name in ABSENT_NAMES else module


def read_in_the_windows_code_page(path, encoding=None, *arguments, **options):
    return real_read_text(path, encoding or "cp1252", *arguments, **options)


real_import, builtins.__import__ = builtins.__import__, import_as_windows
real_read_text, Path.read_text = Path.read_text, read_in_the_windows_code_page
