"""Times the Python API in a fresh process: `python -m benchmarks.api_calls MODEL FILE...`."""

import json
import sys
import time

import pandas as pd

from sabr import build, export, import_files, odds
from sabr.api.exports import EXPORTS

model, *files = sys.argv[1:]
calls = {
    "import_files, one day": lambda: import_files(files),
    "build": lambda: build(model),
    "export players": lambda: export("players", model),
    "export player-maps": lambda: export("player-maps", model),
    "odds": lambda: odds(*export("teams", model)["team_id"][:2]),
}
seconds: dict[str, object] = {}
for name, call in calls.items():
    started = time.perf_counter()
    call()
    seconds[name] = time.perf_counter() - started
digest = [int(pd.util.hash_pandas_object(export(table, model)).sum()) for table in EXPORTS]
print(json.dumps(seconds | {"digest": digest}))
