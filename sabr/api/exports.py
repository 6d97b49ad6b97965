"""SHIM"""

from sabr.pipeline import catalog

EXPORTS = {
    name: (table.name, " ".join(c for c in table.exported if c != "provisional"))
    for name, table in catalog.EXPORTS.items()
}
