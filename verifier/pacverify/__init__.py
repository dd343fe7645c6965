"""Prove learners, and test code against them. Each command is one call here."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pacverify.api.audit import audit
    from pacverify.api.bound import bound
    from pacverify.api.check import check
    from pacverify.api.explain import explain
    from pacverify.api.learn import learn
    from pacverify.api.test import test
    from pacverify.errors import InputError
    from pacverify.plugin.items import conformance_tests
    from pacverify.results import Report, Result, Verdict

__all__ = [
    "InputError",
    "Report",
    "Result",
    "Verdict",
    "audit",
    "bound",
    "check",
    "conformance_tests",
    "explain",
    "learn",
    "test",
]

# Each name loads on first use, so that the runtime and the child processes start quickly.
_HOMES = {
    "InputError": "errors",
    "Report": "results",
    "Result": "results",
    "Verdict": "results",
    "audit": "api.audit",
    "bound": "api.bound",
    "check": "api.check",
    "conformance_tests": "plugin.items",
    "explain": "api.explain",
    "learn": "api.learn",
    "test": "api.test",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'pacverify' has no attribute {name!r}")
        if _HOMES[name] not in ("errors", "results"):
            importlib.import_module("pacverify.errors").require_posix()
        return getattr(importlib.import_module(f"pacverify.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
