"""What tier-1 box scores are like: the career models' priors, on the scales of `sabr.measures`.

`python -m benchmarks.priors` fits the five tables on the stored matches. These are from the real panel, up to
2026-04-30. A stat that they lack is taken to be unrelated to agents, to winning and to the other stats.
"""

import io

import numpy as np
import pandas as pd

from sabr.arrays import Floats, Ints
from sabr.game import LINEUP_SIZE
from sabr.measures import MEASURES, OUTPUT_WEIGHTS

_AGENTS = """
            adr  kast   kpr  fkpr   apr  deaths  first_deaths
Astra     -10.8   4.5  -6.3 -14.1  11.8    -4.0         -12.2
Breach    -13.2   7.3  -9.5 -18.9  23.6    -0.4         -15.5
Brimstone  -3.0  10.0  -1.7 -13.3  24.7    -1.2         -12.3
Chamber     3.3  -5.6   8.8  12.9 -37.9    -1.7           2.4
Clove       2.5   0.2   3.8  -3.7   3.4    10.5          -0.0
Cypher     -5.3  -3.7  -2.0  -7.1 -16.5    -1.3          -7.5
Deadlock   -9.8  -1.9  -3.0  -8.4 -12.3     0.6          -5.7
Fade       -9.6   2.7  -6.7 -15.2   4.0    -1.5         -12.4
Gekko      -9.8   0.3  -7.8 -11.8  -4.6     1.7          -6.6
Harbor    -10.7  -0.0  -7.0 -12.6   5.5     2.0          -6.9
Iso         9.8  -3.4   9.4   7.4 -16.4     7.0           6.9
Jett        9.7  -3.1  13.0  21.0 -31.5     4.4          13.9
KAY/O      -6.3   6.9  -5.8 -10.8  36.0     2.3          -7.4
Killjoy     1.8  -2.5  -0.1  -7.0 -28.1    -0.8          -7.9
Miks       -7.3   1.3  -5.2 -10.7  10.0    -0.3         -11.9
Neon        4.1  -4.9   7.2  15.3 -16.7     8.1          17.1
Omen      -10.2   4.6  -5.6 -10.5  16.5    -0.3          -8.1
Phoenix     9.0   0.2   7.2   4.2  -0.1     5.0           5.9
Raze       13.5  -0.8  10.3  14.3 -20.3     6.7          12.6
Reyna      10.3  -4.5  12.5  16.9 -21.5     5.1          11.4
Sage       -9.0   2.1  -5.2  -8.6   5.4     0.1          -5.2
Skye      -10.2   4.7  -7.0 -14.0  16.4    -0.6         -11.1
Sova       -2.3   1.4  -5.7 -14.5  -3.1    -2.6         -14.4
Tejo       -3.6   1.8  -5.1 -13.3 -10.1    -1.5         -11.8
Veto        3.1  -2.9   4.9   3.3 -34.4     1.7          -1.7
Viper      -0.0   0.6  -0.6  -7.2  -3.3    -1.6          -6.9
Vyse       -0.9   0.8  -0.2  -8.3  -8.0    -0.8         -10.3
Waylay      0.3  -5.3   3.7  11.3 -19.5     5.0          11.6
Yoru        4.5  -3.6   8.0  13.7 -16.9     4.3          10.3
"""
_WINNING = """
        adr  kast   kpr  fkpr   apr  deaths  first_deaths
round  1.47  2.67  1.86  0.75  1.18   -1.88         -0.76
"""
_NOISE = """
                adr   kast    kpr   fkpr    apr  deaths  first_deaths
adr           1.073  0.420  0.981  0.291  0.077  -0.056        -0.187
kast          0.420  0.950  0.430  0.142  0.277  -0.123        -0.235
kpr           0.981  0.430  1.110  0.309 -0.086  -0.092        -0.193
fkpr          0.291  0.142  0.309  0.816 -0.030   0.017        -0.059
apr           0.077  0.277 -0.086 -0.030  1.104   0.021        -0.042
deaths       -0.056 -0.123 -0.092  0.017  0.021   0.228         0.074
first_deaths -0.187 -0.235 -0.193 -0.059 -0.042   0.074         0.804
"""
_SKILL = """
               adr  kast   kpr  fkpr   apr  deaths  first_deaths
adr           29.7  10.6  28.3  10.4  -0.5     1.1          -3.3
kast          10.6  10.8  11.1  -1.6   2.0    -5.3         -10.4
kpr           28.3  11.1  29.1   9.1  -4.6    -0.2          -5.8
fkpr          10.4  -1.6   9.1  12.7  -1.3     5.0          10.8
apr           -0.5   2.0  -4.6  -1.3  18.2     0.5           3.0
deaths         1.1  -5.3  -0.2   5.0   0.5     6.7           8.3
first_deaths  -3.3 -10.4  -5.8  10.8   3.0     8.3          19.7
"""
_HABIT = """
               adr  kast   kpr   fkpr    apr  deaths  first_deaths
adr           28.7 -12.9  27.3   50.7  -61.6    11.6          41.6
kast         -12.9   7.5 -12.3  -22.7   34.0    -4.9         -18.5
kpr           27.3 -12.3  27.7   52.5  -57.1    12.1          43.7
fkpr          50.7 -22.7  52.5  101.8 -102.5    24.5          86.0
apr          -61.6  34.0 -57.1 -102.5  164.4   -20.7         -81.1
deaths        11.6  -4.9  12.1   24.5  -20.7     6.6          21.3
first_deaths  41.6 -18.5  43.7   86.0  -81.1    21.3          73.6
"""


def _read(table: str) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(table), sep=r"\s+").reindex(columns=list(MEASURES), fill_value=0)


def _covariance(table: str, variance: float) -> Floats:
    known = _read(table).reindex(list(MEASURES), fill_value=0).to_numpy(float)
    return known + np.diag(np.where(np.diag(known) == 0, variance, 0))


_AGENT_TABLE = _read(_AGENTS)
# What each agent adds on a drawn map. The last row, of zeros, is for any other agent or none.
AGENTS = np.vstack([_AGENT_TABLE / 100, np.zeros(len(MEASURES))])
# What each round of the team's margin adds.
WINNING = _read(_WINNING).to_numpy(float)[0] / 100
# The covariances of one round's luck, of players' skills, and of what their usual agents add.
NOISE = _covariance(_NOISE, 1)
SKILL = _covariance(_SKILL, 20) / 100**2
HABIT = _covariance(_HABIT, 0) / 100**2

# A box score is the player's skill, less this much of the opponents' mean and the rest of the team-mates'.
# The two add up to one, because equal teams post the same numbers at any level.
OPPONENTS_WEIGHT = 0.75
# So this is the skill of a player who is worth one more round a map.
SKILL_PER_ROUND = WINNING * LINEUP_SIZE / OPPONENTS_WEIGHT
# From measures to the worth that they point to, and back by the way that players, not teams, usually differ.
TO_WORTH = OUTPUT_WEIGHTS / (SKILL_PER_ROUND @ OUTPUT_WEIGHTS)
PLAYER_PROFILE = SKILL @ TO_WORTH / (TO_WORTH @ SKILL @ TO_WORTH)


def baseline_rows(agents: pd.Index) -> Ints:
    """Each agent's row of AGENTS."""
    return _AGENT_TABLE.index.get_indexer(agents).astype(np.int64)
