"""Finding the swappable models by their file names."""

import importlib
import pkgutil
from types import ModuleType

from sabr.errors import SabrError


def model_names(layer: str) -> list[str]:
    """`layer` is "teams" or "players"."""
    package = importlib.import_module(f"sabr.{layer}.models")
    return sorted(module.name for module in pkgutil.iter_modules(package.__path__))


def load_model(layer: str, name: str) -> ModuleType:
    if name not in (names := model_names(layer)):
        raise SabrError(f"There is no {layer[:-1]} layer called {name!r}. Choose from {', '.join(names)}.")
    return importlib.import_module(f"sabr.{layer}.models.{name}")
