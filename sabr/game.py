"""Facts about Valorant and its circuit: its rules, agents, roles and regions."""

REGIONS = ("Americas", "EMEA", "Pacific", "China")
INTERNATIONAL = "International"
LINEUP_SIZE = 5
ROUNDS_TO_WIN, ROUNDS_A_HALF = 13, 12
SIDES = ("attack", "defence")
MAP_POOL_SIZE = 7
SERIES_LENGTHS = (1, 3, 5)
KILLS_PER_ROUND = 6.844

AGENTS_BY_ROLE = {
    "duelist": ("Iso", "Jett", "Neon", "Phoenix", "Raze", "Reyna", "Waylay", "Yoru"),
    "initiator": ("Breach", "Fade", "Gekko", "KAY/O", "Skye", "Sova", "Tejo"),
    "controller": ("Astra", "Brimstone", "Clove", "Harbor", "Miks", "Omen", "Viper"),
    "sentinel": ("Chamber", "Cypher", "Deadlock", "Killjoy", "Sage", "Veto", "Vyse"),
}
UNKNOWN_ROLE = "unknown"
ROLES = (*AGENTS_BY_ROLE, UNKNOWN_ROLE)
_ROLE_OF_AGENT = {agent: role for role, agents in AGENTS_BY_ROLE.items() for agent in agents}


def role_of(agent: str) -> str:
    """The role of an agent in its official spelling, which is how the store holds it."""
    return _ROLE_OF_AGENT.get(agent, UNKNOWN_ROLE)
