"""Every result table by name, and the exported ones by their public names."""

import importlib
import pkgutil

from sabr import pipeline
from sabr.pipeline.table import Table

TABLES = {
    found.name: found
    for module in pkgutil.iter_modules(pipeline.__path__)
    if module.name.endswith("_tables")
    for found in vars(importlib.import_module(f"sabr.pipeline.{module.name}")).values()
    if isinstance(found, Table)
}
EXPORTS = {table.export: table for table in TABLES.values() if table.export}


def meaning(table: str, column: str) -> str:
    """For a page's column help."""
    return TABLES[table].columns[column].meaning
