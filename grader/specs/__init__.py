"""Each specification that can be graded is a module of this package with a `SPEC`."""

from importlib import import_module

from grader.engine import Spec

SPEC_MODULES = {
    "jaipur": "jaipur",
    "mastermind": "mastermind",
    "rongeurs": "rongeurs",
    "rongeurs-career": "rongeurs_career",
    "maps": "maps",
}


def get_spec(name: str) -> Spec:
    spec: Spec = import_module(f"{__name__}.{SPEC_MODULES[name]}").SPEC
    return spec
