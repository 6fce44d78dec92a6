"""Usage: warm.py SOURCE SCRIPT [ARGUMENT...]. Runs SCRIPT again and again, each time in a fork, which takes a tenth
of the time that Python needs to start. SOURCE is the user's, whose standard modules are imported only once.

Each line of standard input is a request: the seconds that a run may take, and more arguments. The run reads the
file `input`. Its status and its microseconds are written back to standard input, which is a socket."""

from __future__ import annotations

import atexit
import gc
import json
import os
import re
import resource
import signal
import sys
from types import CodeType

MODULES = """array bisect collections copy dataclasses decimal fractions functools heapq itertools math numpy operator
random statistics string typing"""
LIMITS = {resource.RLIMIT_AS: 8 << 30, resource.RLIMIT_FSIZE: 512 << 20}
# The multiple of its limit that a run may take by the clock, with a second more, if it sleeps or waits for a core.
CLOCK_FACTOR = 10


def run(code: CodeType, arguments: list[str], seconds: float) -> int:
    """In a process of its own, which then ends without Python's slow cleaning up."""
    os.dup2(os.open("input", os.O_RDONLY), 0)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, CLOCK_FACTOR * seconds + 1)
    sys.stdin, sys.argv, status = os.fdopen(0, closefd=False), arguments, 0
    try:
        exec(code, {"__name__": "__main__"})
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
        if not isinstance(end.code, (int, type(None))):
            print(end.code, file=sys.stderr)
    except BaseException as error:
        status = 1
        sys.excepthook(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in [*vars(sys.modules["__main__"]).values(), sys.stdout, sys.__stdout__, sys.stderr]:
        if hasattr(stream, "flush") and not isinstance(stream, type) and not getattr(stream, "closed", False):
            stream.flush()
    return status


def serve(source: str, *command: str) -> None:
    with open(command[0], "rb") as script, open(source, "rb") as file:
        code, words = compile(script.read(), command[0], "exec"), set(re.findall(rb"\w+", file.read()))
    for module in [module for module in MODULES.split() if module.encode() in words] + ["random"]:
        try:
            __import__(module)
        except ImportError:
            pass
    for name, most in LIMITS.items():
        try:
            resource.setrlimit(name, (most, most))
        except (OSError, ValueError):
            pass
    gc.freeze()
    channel = os.dup(0)
    for line in os.fdopen(channel, "rb"):
        seconds, arguments = json.loads(line)
        child = os.fork()
        if not child:
            status = 1
            try:
                status = run(code, [*command, *arguments], seconds)
            finally:
                os._exit(status & 255)
        _, status, usage = os.wait4(child, 0)
        os.write(channel, b"[%d, %d]\n" % (status, (usage.ru_utime + usage.ru_stime) * 1e6))


serve(*sys.argv[1:])
