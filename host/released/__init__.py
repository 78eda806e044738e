"""Keeps programs working that were written against a release. No living code uses anything here.

An import finder gives a moved module under its old path too, as the same object, so patching holds. It also puts
the old names back into a module once that has loaded. Type checkers see none of this, and so cannot let them back in.
"""

import importlib.abc
import importlib.util
import pkgutil
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from host.released.tables import MEMBERS, MODULES, NAMES, PACKAGES, SCRIPT_SETS


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def old_name(module: str, name: str) -> Any:
    """A module's `__getattr__`."""
    if name in NAMES.get(module, ()):
        return getattr(*_home(module, name))
    below = f"{module}.{name}"
    if below in MODULES or (module in PACKAGES and _is_public(name) and importlib.util.find_spec(below)):
        return importlib.import_module(below)
    if name == "__all__" and module in NAMES:  # For `import *`.
        return [each for each in (*vars(sys.modules[module]), *NAMES[module]) if _is_public(each)]
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _is_public(name: str) -> bool:
    return name.isidentifier() and not name.startswith("_")


def _home(module: str, name: str) -> tuple[ModuleType, str]:
    home, _, renamed = NAMES[module][name].partition(":")
    return importlib.import_module(home or module), renamed or name


class _Forwarding(ModuleType):
    """An old name is also assigned where it lives now. Deleting it undoes that, which is how a patch ends."""

    _before: ClassVar[dict[tuple[str, str], Any]] = {}

    def __setattr__(self, name: str, value: Any) -> None:
        if name in NAMES.get(self.__name__, ()):
            self._before.setdefault((self.__name__, name), getattr(self, name))
            setattr(*_home(self.__name__, name), value)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        super().__delattr__(name)
        if (self.__name__, name) in self._before:
            setattr(*_home(self.__name__, name), self._before.pop((self.__name__, name)))


def _give_old_sets(script: Any) -> None:
    """To a script that a program registers, except those that the program declares itself."""
    theirs = [script, *(kind for kind in type(script).__mro__ if not kind.__module__.startswith("host."))]
    for name, words in SCRIPT_SETS.items():
        if not any(name in vars(each) for each in theirs):
            vars(script)[name] = getattr(script, name) | words


def _new_path(path: str) -> str | None:
    for old, new in MODULES.items():
        if path == old or path.startswith(f"{old}."):
            return new + path[len(old) :]
    return None


class _Finder:
    _WITH_OLD_NAMES = frozenset({*NAMES, *MEMBERS, *PACKAGES, *(path.rpartition(".")[0] for path in MODULES)})

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if not name.startswith("host."):
            return None
        if new := _new_path(name):
            return ModuleSpec(name, _Moved(new)) if importlib.util.find_spec(new) else None
        if name not in self._WITH_OLD_NAMES:
            return None
        others = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec and spec.loader:
            spec.loader = _WithOldNames(spec.loader)  # type: ignore[assignment]
        return spec


class _Moved(importlib.abc.Loader):
    def __init__(self, new: str) -> None:
        self._new = new

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self._new)

    def get_data(self, path: str) -> bytes:
        """For `pkgutil.get_data`, which finds the path by the living module."""
        return Path(path).read_bytes()


class _WithOldNames:
    """The module's own loader, with one more step."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        if "__all__" in vars(module):
            module.__all__.extend(NAMES.get(module.__name__, ()))
        vars(module)["__getattr__"] = partial(old_name, module.__name__)
        module.__class__ = _Forwarding
        for member in MEMBERS.get(module.__name__, ()):
            shim, (kind, name) = pkgutil.resolve_name(f"host.released.members:{member}"), member.split(".")
            setattr(getattr(module, kind), name, shim)
        if module.__name__ == "host.talk.script":
            module.SCRIPTS.on_add.append(_give_old_sets)
