"""Where SABR keeps its store and its cache."""

import os
from pathlib import Path

import platformdirs

CHECKOUT = Path(__file__).resolve().parents[1]


def in_checkout() -> bool:
    return (CHECKOUT / "app.py").is_file() and (CHECKOUT / "pyproject.toml").is_file()


def home() -> Path:
    """`SABR_HOME`, else the checkout when run from one, else the user's data folder."""
    if chosen := os.environ.get("SABR_HOME"):
        return Path(chosen).expanduser().resolve()
    return CHECKOUT if in_checkout() else platformdirs.user_data_path("sabr", appauthor=False)


def data_folder() -> Path:
    return home() / "data"


def cache_folder() -> Path:
    return home() / "cache"


def dashboard_folder() -> Path:
    """Where `app.py`, `pages/` and `.streamlit/` are. A wheel carries them inside the package."""
    return CHECKOUT if in_checkout() else Path(__file__).parent / "dashboard"
