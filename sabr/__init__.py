"""SABR: ratings of professional Valorant players and teams."""
