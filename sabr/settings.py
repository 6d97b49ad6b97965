"""The choices that define a run of the four layers."""

import json
import tomllib
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from sabr.errors import SabrError
from sabr.presets import DEFAULT_MODEL, PRESETS

PmrVersion = Literal["v1", "v1.1", "v1.2"]


class Sampler(BaseModel):
    """NUTS as the report ran it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    chains: int = Field(default=4, ge=2, le=16)
    tune: int = Field(default=1500, ge=10)
    draws: int = Field(default=1000, ge=10)
    target_accept: float = Field(default=0.99, gt=0, lt=1)


class Settings(BaseModel):
    """The defaults are the published method."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    scrims: bool = False
    team_layer: str = "glicko1"
    beta: Annotated[float, Field(ge=0, le=1)] | Literal["fitted"] = 0.72
    player_layer: str = "window"
    engine: Literal["fast", "nuts"] = "fast"
    sampler: Sampler = Sampler()
    window_months: int = Field(default=3, ge=1, le=24)
    own_team_control: bool = True
    min_maps: int = Field(default=10, ge=1, le=200)
    anchor: date | None = None
    ranking_version: Literal["v3", "v3.2"] = "v3.2"
    pmr_version: PmrVersion = "v1.2"
    signal_by_role: bool = False

    @field_validator("team_layer")
    @classmethod
    def _by_its_present_name(cls, layer: str) -> str:
        return "career" if layer == "lineup" else layer

    def to_toml(self) -> str:
        """A settings file that gives these settings, whatever the preset."""
        values = self.model_dump(mode="json", exclude_none=True)
        values |= {f"sampler.{name}": value for name, value in values.pop("sampler").items()}
        return "".join(f"{name} = {json.dumps(value)}\n" for name, value in values.items())

    # A layer sees only its own settings, so that changing another's leaves its cached results valid.

    def for_teams(self) -> "Settings":
        return Settings(beta=self.beta)

    def for_players(self) -> "Settings":
        return Settings(**self.model_dump(include={"engine", "sampler", "window_months", "own_team_control"}))


def choose_settings(model: str = DEFAULT_MODEL, file: Path | str | None = None, **changes: Any) -> Settings:
    """A preset, changed by a TOML file and then by keyword."""
    if model not in PRESETS:
        raise SabrError(f"There is no model called {model!r}. Choose {' or '.join(PRESETS)}.")
    try:
        from_file = tomllib.loads(Path(file).read_text(encoding="utf-8-sig")) if file else {}
        settings = Settings(**PRESETS[model] | from_file | changes)
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"]
        if problem["type"] == "extra_forbidden":
            reason = f"there is no such setting. Choose from {', '.join(Settings.model_fields)}"
        raise SabrError(f"Setting {problem['loc'][0]!r}: {reason}.") from None
    except (OSError, ValueError) as error:
        raise SabrError(f"Cannot read the settings in {file}: {error}") from None
    if settings.engine == "nuts" and settings.player_layer == "career":
        raise SabrError("NUTS samples only the window model. Add `--model window`.")
    return settings
