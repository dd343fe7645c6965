"""Import a user's Python file or module, and leave nothing behind in its folder."""

from __future__ import annotations

import ast
import contextlib
import importlib
import importlib.machinery
import importlib.util
import itertools
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from pacspec import SpecError
from pacverify.errors import InputError

_LIBRARY_FOLDERS = tuple(
    str(Path(str(sys.modules[name].__file__)).parent) for name in ("pacspec", "pacverify")
)


def has_code(name: str) -> bool:
    return name.lower().endswith((".py", ".ipynb"))


def is_file(source: str) -> bool:
    return has_code(source) or "/" in source


def file_in(reference: object) -> str | None:
    """What would be the file, if this is FILE.py:NAME."""
    return split_if_named(reference)[0] if isinstance(reference, str) else None


def split_if_named(reference: str) -> tuple[str, str]:
    """As `split_reference`, where a file, a folder or a glob may stand alone."""
    source, _, name = reference.rpartition(":")
    return (source, name) if source and name.isidentifier() else (reference, "")


def split_reference(reference: str) -> tuple[str, str]:
    """The two halves of FILE.py:NAME or module:NAME."""
    source, name = split_if_named(reference)
    if not name:
        raise InputError(
            f"{reference!r} does not name anything. Write FILE.py:NAME or module:NAME."
        )
    return source, name


@contextlib.contextmanager
def beside(folder: Path) -> Iterator[None]:
    """Let code import its neighbours in `folder`, which are forgotten afterwards.

    So two folders may each have a `helpers.py`, and a file that was edited is read again.
    """
    known, no_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode = no_bytecode
        with contextlib.suppress(ValueError):
            sys.path.remove(str(folder))
        for name in sorted(set(sys.modules) - known, reverse=True):
            top = folder / name.partition(".")[0]
            known_as = vars(sys.modules[name]) if isinstance(sys.modules[name], ModuleType) else {}
            # A package with no __init__.py has a folder and no file.
            origin = Path(known_as.get("__file__") or next(iter(known_as.get("__path__", ())), ""))
            if origin == top.with_suffix(".py") or origin.is_relative_to(top):
                del sys.modules[name]


def package_of(path: Path, tree: ast.Module) -> tuple[Path | None, str]:
    """The folder that holds the file's package, and that package, if its imports need one."""
    imports = [each for each in ast.walk(tree) if isinstance(each, ast.Import | ast.ImportFrom)]
    depth = max((getattr(each, "level", 0) for each in imports), default=0)
    folders = list(path.parents)[:-1]
    declared = len(list(itertools.takewhile(lambda f: (f / "__init__.py").exists(), folders)))
    names = [folder.name for folder in reversed(folders[: max(depth, declared)])]
    tops = {
        (getattr(each, "module", None) or each.names[0].name).partition(".")[0] for each in imports
    }
    if not names or not (depth or names[0] in tops):
        return None, ""
    return path.parents[len(names)], ".".join(names)


@contextlib.contextmanager
def around(path: Path, root: Path | None) -> Iterator[None]:
    """Let a file import its neighbours, and the package in `root`."""
    with beside(root) if root else contextlib.nullcontext(), beside(path.parent):
        yield


def run_file(path: Path, tree: ast.Module | None = None, package: str = "") -> ModuleType:
    """Run a file, or a tree made of it, as a new module. Call it inside `beside` or `around`."""
    name = path.stem
    if package:
        name = f"{package}.{name.replace('.', '_')}"
        name = f"{package}.pacverify_loaded_file" if name in sys.modules else name
    elif not name.isidentifier() or name in sys.modules or name in sys.stdlib_module_names:
        name = "pacverify_loaded_file"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Compiled here, because a cached copy can be stale when a file is edited within one second.
    exec(compile(tree or path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def short_path(file: str) -> str:
    """Relative to the working folder, or to the installed package, where it lies in either."""
    path = Path(file)
    for folder in _LIBRARY_FOLDERS:
        if path.is_relative_to(folder):
            return str(path.relative_to(Path(folder).parent))
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else file


def describe(error: BaseException, file: str | None = None) -> str:
    """An exception from a user's code in a line or two, with the place and with no traceback."""
    if isinstance(error, SpecError) and not error.location.file.startswith(_LIBRARY_FOLDERS):
        where = f"{short_path(error.location.file)}:{error.location.line}"
        return f"{where}: {error.problem}\n{error.repair}".rstrip()
    if isinstance(error, SyntaxError):
        where = short_path(error.filename or file or "") + f":{error.lineno}" * bool(error.lineno)
        return f"{where}: {type(error).__name__}: {error.msg}"
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((*_LIBRARY_FOLDERS, "<"))
    ]
    own = [frame for frame in frames if frame.filename == file] or frames
    where = f"{short_path(own[-1].filename)}:{own[-1].lineno}: " if own else ""
    if isinstance(error, SpecError):  # raised by the catalogue, about the call on that line
        where = where or f"{short_path(error.location.file)}:{error.location.line}: "
        return f"{where}{error.problem}\n{error.repair}".rstrip()
    return where + traceback.format_exception_only(error)[0].strip()[:500]
