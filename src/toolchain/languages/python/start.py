"""Usage: start.py SOURCE FOLDER [ARGUMENT...]. Runs the source as Python itself would, except that the modules in its
folder come after the standard ones, so that a neighbour named queue.py hides nothing.
Python 2 runs this too, so the types are in comments."""

import sys


def start(path, neighbours, *arguments):
    # type: (str, str, str) -> None
    sys.path[:] = sys.path[1:] + [neighbours]
    sys.argv[:] = [path] + list(arguments)
    # Python 2 empties a module that nothing holds.
    sys.modules["start"] = sys.modules["__main__"]
    program = sys.modules["__main__"] = type(sys)("__main__")
    program.__file__ = path
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")

    def show(kind, error, trace):  # type: ignore[no-untyped-def]
        """Leaves this file out of a traceback."""
        while trace and trace.tb_frame.f_globals is globals():
            trace = error.__traceback__ = trace.tb_next
        sys.__excepthook__(kind, error, trace)

    sys.excepthook = show
    exec(code, vars(program))


start(*sys.argv[1:])
