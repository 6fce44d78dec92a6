"""Usage: harness.py STARTER SOURCE FOLDER. Runs STARTER once for each edited copy of SOURCE, and prints what it
answered. PECKING_EDITS holds the microseconds and the bytes that a run may take, and then the numbers of the
edits. Python 2 runs this too, so the types are in comments."""

import atexit
import binascii
import multiprocessing
import os
import re
import signal
import sys
import threading
import time
import types

INPUT, OUTPUT = "screen.stdin", "screen.stdout"
# Each run is a fork of this process, so what is imported here is imported only once.
USUAL_MODULES = """bisect collections copy datetime functools heapq inspect itertools json math operator random
statistics string typing"""
# The multiple of its limit that a run may take by the clock, with a second more, if it sleeps or waits for a core.
CLOCK_FACTOR = 10


def run(starter, arguments, seconds):
    # type: (bytes, list[str], float) -> None
    """In a process of its own."""
    for descriptor, name, flags in (0, INPUT, os.O_RDONLY), (1, OUTPUT, os.O_WRONLY), (2, os.devnull, os.O_WRONLY):
        opened = os.open(name, flags)
        if opened != descriptor:
            os.dup2(opened, descriptor)
            os.close(opened)
    sys.stdin, sys.stdout, sys.argv = os.fdopen(0), os.fdopen(1, "w"), arguments
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)
    status = 0
    try:
        exec(compile(starter, arguments[0], "exec"), {"__name__": "__main__"})
    except SystemExit as end:
        status = int(bool(end.code))
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    # Files that the program left open are flushed when its variables go.
    for name in "__main__", "solution":
        program = vars(sys.modules.get(name, types.ModuleType(name)))
        if program is not globals():
            for value in [sys.stdout] + list(program.values()):
                if hasattr(value, "flush") and not isinstance(value, type) and not getattr(value, "closed", False):
                    value.flush()
    os._exit(status)


def read(path, most=-1):
    # type: (str, int) -> bytes
    with open(path, "rb") as file:
        return file.read(most)


def main(starter_path, source, neighbours):
    # type: (str, str, str) -> None
    microseconds, max_bytes, numbers = os.environ["PECKING_EDITS"].split(" ", 2)
    seconds, starter = int(microseconds) / 1e6, read(starter_path)
    for module in USUAL_MODULES.split() + re.findall(r"import (numpy)", read(source).decode("latin-1")):
        try:
            __import__(module)
        except ImportError:
            pass
    with open(INPUT, "wb") as file:
        file.write(getattr(sys.stdin, "buffer", sys.stdin).read())  # type: ignore[arg-type]
    known = set(os.listdir("."))
    can_choose_fork = hasattr(os, "fork") and sys.version_info[0] > 2
    start = multiprocessing.get_context("fork").Process if can_choose_fork else multiprocessing.Process
    for number in numbers.split():
        open(OUTPUT, "wb").close()
        arguments = [starter_path, os.path.join(os.path.dirname(starter_path), "edits", number + ".py"), neighbours]
        process, started = start(target=run, args=(starter, arguments, seconds)), time.time()
        process.start()
        process.join(CLOCK_FACTOR * seconds + 1)
        taken, has_failed = min(seconds, time.time() - started), process.exitcode != 0
        is_late = process.exitcode in (None, -getattr(signal, "SIGPROF", 1))
        process.terminate()
        process.join()
        made = sorted(set(os.listdir(".")) - known, key=lambda name: name == OUTPUT)
        answers = [read(name, int(max_bytes) + 1) for name in made]
        answer = next((it for it in answers if it), b"")
        for name in made:
            os.remove(name)
        line = "%d %s" % (taken * 1e6, binascii.hexlify(answer).decode())
        sys.stdout.write("t\n" if is_late else "-\n" if has_failed or len(answer) > int(max_bytes) else line + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
