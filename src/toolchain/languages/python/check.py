"""Usage: check.py VERSION SOURCE FOLDER [FUNCTION PACKAGE...]. Prints this interpreter's path if it is of that
version, and fails if the source cannot run in it. FOLDER holds the source's own modules. FUNCTION is what a
driver will call, and each PACKAGE is one that the judge imports, followed by the names in it.
Python 2 runs this too, so the types are in comments."""

import ast
import codecs
import os
import re
import sys
import traceback

OLD_NAMES = "xrange raw_input unichr basestring"
OLD_ATTRIBUTES = "iteritems itervalues iterkeys has_key maxint izip imap uppercase lowercase"
OLD_MODULES = "Queue StringIO cStringIO __builtin__"
OLD_SYNTAX = r"""(?m)(^|:)\s*print\s+[\w"'>]|\b(xrange|raw_input)\s*\(|<>|^\s*except \w+, \w+:"""
# USACO's header, or a script's first line.
OLD_HEADING = br"LANG:\s*PYTHON2|\A#!.*python2"
# These give a list in Python 2, and in Python 3 something that only a loop takes alike.
LAZY = "map filter zip range"
# Modules that have gained or lost names within Python 3, and that do nothing when imported.
CHANGED_MODULES = "bisect collections fractions functools heapq itertools math operator time typing"


def is_needed(node, used):
    # type: (ast.AST, set[str]) -> bool
    """False for a function or class that is never named, and holds no function that is."""
    kinds = (ast.FunctionDef, ast.ClassDef)
    return not isinstance(node, kinds) or any(isinstance(it, kinds) and it.name in used for it in ast.walk(node))


def certain(node, used):
    # type: (ast.AST, set[str]) -> list[ast.AST]
    """The nodes under this one, less those that are written for either version, or never run."""
    if isinstance(node, ast.Try) and any(
        re.search("NameError|ImportError|NotFoundError|AttributeError|'Exception'", ast.dump(handler))
        or not handler.type
        for handler in node.handlers
    ):
        # A loop in a `try` is the program itself, waiting for the end of its input.
        if not any(isinstance(inner, (ast.While, ast.For)) for inner in ast.walk(node)):
            return []
    if isinstance(node, (ast.If, ast.IfExp)) and re.search("(?i)version|py[23]|argv|environ", ast.dump(node.test)):
        return []
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Module):
        children = [it for it in children if is_needed(it, used)]
    return [node] + [inner for child in children for inner in certain(child, used)]


def differs(node):
    # type: (ast.AST) -> bool
    """Whether both versions take this, and may make different things of it."""
    kept = []  # type: list[ast.expr]
    if isinstance(node, ast.Assign) and not isinstance(node.targets[0], (ast.Tuple, ast.List)):
        kept = [node.value]
    elif isinstance(node, ast.ListComp):
        kept = [node.elt]
    elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "append":
        kept = node.args
    is_lazy = any(isinstance(it, ast.Call) and getattr(it.func, "id", None) in LAZY.split() for it in kept)
    return is_lazy or isinstance(node, ast.Div)


def lacking(nodes, bound):
    # type: (list[ast.AST], set[str | None]) -> list[tuple[int, str]]
    """What these nodes take from the standard library, and this version of it has not."""
    imported = {it.name for node in nodes if isinstance(node, ast.Import) for it in node.names if not it.asname}
    # After `from time import time`, the name is no longer the module's.
    imported -= {it.name for node in nodes if isinstance(node, ast.ImportFrom) for it in node.names}
    taken = []  # type: list[tuple[int, str, str]]
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module and not node.level:
            taken += [(node.lineno, node.module, it.name) for it in node.names if it.name != "*"]
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in imported:
            taken += [(node.lineno, node.value.id, node.attr)] * (not bound & {node.value.id, node.attr})
    return [
        (line, "Python %d.%d has no `%s.%s`" % (sys.version_info[0], sys.version_info[1], module, name))
        for line, module, name in taken
        if module in CHANGED_MODULES.split() and not hasattr(__import__(module, fromlist=[name]), name)
    ]


def faults(tree, function, packages):
    # type: (ast.Module, str, list[list[str]]) -> list[tuple[int, str]]
    """What Python 3 would stumble on, with its line. Signs of Python 2 come first."""
    from importlib.util import find_spec

    if function:
        tree.body = [it for it in tree.body if not isinstance(it, ast.If) or "__main__" not in ast.dump(it.test)]
    nodes = list(ast.walk(tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)} | {function}
    own = {getattr(node, key, None) for node in nodes for key in ("name", "asname", "arg")}
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    bound = {getattr(node, key, None) for node in stored for key in ("id", "attr")}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= bound

    old, modules, live = [], [], certain(tree, used)
    for node in live:
        if isinstance(node, ast.Name) and node.id not in own:
            old += [(node.lineno, node.id)] * (node.id in OLD_NAMES.split())
            modules += [(node.lineno, package[0]) for package in packages if node.id in package[1:]]
        elif isinstance(node, ast.Attribute) and node.attr not in own:
            old += [(node.lineno, node.attr)] * (node.attr in OLD_ATTRIBUTES.split())
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.RShift):
            old += [(node.lineno, "print >>")] * (getattr(node.left, "id", None) == "print")
        elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Call):
            # With `input`, it is more likely a slip in Python 3.
            is_map = getattr(node.value.func, "id", None) == "map" and "map" not in own and "input" not in used
            old += [(node.lineno, "map(...)[...]")] * is_map
        elif isinstance(node, ast.Import):
            modules += [(node.lineno, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append((node.lineno, node.module))
            if node.module in ("sys", "itertools", "string"):
                old += [(node.lineno, it.name) for it in node.names if it.name in OLD_ATTRIBUTES.split()]
    missing = [(line, name) for line, name in modules if not find_spec(name.split(".")[0])]
    old += [(line, name) for line, name in missing if name in OLD_MODULES.split()]
    return (
        [(line, "`%s` is Python 2" % name) for line, name in old]
        + [(line, "the module `%s` is not installed" % name) for line, name in missing]
        + lacking(live, bound)
    )


def main(version, path, neighbours, function="", *packages):
    # type: (str, str, str, str, str) -> None
    if sys.version_info[0] != int(version):
        return
    executable = sys.executable
    if isinstance(executable, bytes) and os.name == "nt":
        executable = executable.decode("mbcs")
    print(executable)
    with open(path, "rb") as file:
        saved = file.read()
    text = saved.replace(codecs.BOM_UTF8, b"", 1)
    method = re.search(r"def\s+%s\s*\(\s*self\s*[,:]" % function, text.decode("latin-1"))
    if function and method and not re.search(br"(?m)^\s*class\s", text[: method.start()]):
        line = text[: method.start()].count(b"\n") + 1
        sys.exit("%s:%d: error: `%s` is a method, but the `class` line above it is missing" % (path, line, function))
    try:
        compile(saved, path, "exec")
    except (SyntaxError, ValueError) as error:
        sys.stderr.writelines(traceback.format_exception_only(type(error), error))
        code = re.sub(r'''(?s)""".*?"""|#[^\n]*''', "", text.decode("latin-1"))
        if version == "3" and (re.search(OLD_SYNTAX, code) or "Missing parentheses" in str(error)):
            sys.exit("The source is Python 2.")
        sys.exit(1)
    if version == "3":
        sys.path[:] = sys.path[1:] + [neighbours]
        sys.setrecursionlimit(20000)
        tree = ast.parse(saved)
        if re.search(OLD_HEADING, text) and any(map(differs, ast.walk(tree))):
            sys.exit("%s: error: by its heading, the source is Python 2" % path)
        for line, fault in faults(tree, function, [package.split() for package in packages])[:1]:
            sys.exit("%s:%d: error: %s" % (path, line, fault))


main(*sys.argv[1:])
