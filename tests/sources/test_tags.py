import numpy as np
import pandas as pd

from sabr.sources.tags import veto_sides

NAMES = pd.Series({"a": "Owls", "b": "Kites", "c": "Herons", "d": "Wrens"}, dtype="str")
NO_MAPS = pd.DataFrame({"series": [0], "map": "Split", "pick": 0})


def sides(meetings, maps=NO_MAPS):
    """Each meeting is its two teams' ids, and the tags that then pick Bind and Haven."""
    series = pd.DataFrame([list(teams) for teams, *_ in meetings], columns=["team_id", "opponent_id"])
    steps = [
        (number, *step)
        for number, (_, first, second) in enumerate(meetings)
        for step in ((first, "pick", "Bind"), (second, "pick", "Haven"), ("", "remains", "Lotus"))
    ]
    found, tags = veto_sides(
        pd.DataFrame(steps, columns=["series", "tag", "action", "map"]), series, maps, NAMES
    )
    return np.reshape(found, (-1, 3)).tolist(), tags.to_dict()


def test_a_tag_belongs_to_the_team_that_is_in_all_its_matches():
    found, tags = sides([("ab", "X2", "X1"), ("ac", "X1", "X3"), ("cd", "X4", "X3")])
    assert found == [[1, 0, -1], [0, 1, -1], [1, 0, -1]]
    assert tags == {"a": "X1", "b": "X2", "c": "X3", "d": "X4"}


def test_one_meeting_needs_a_pick_a_likeness_or_a_name():
    picked = pd.DataFrame({"series": [0], "map": "Bind", "pick": -1})
    assert sides([("ab", "X1", "X2")]) == ([[-1, -1, -1]], {})
    assert sides([("ab", "X1", "X2")], picked)[0] == [[1, 0, -1]]
    assert sides([("ab", "KTS", "X2")])[0] == [[1, 0, -1]]
    assert sides([("ca", "owls", "Herons")])[0] == [[1, 0, -1]]


def test_a_team_has_its_latest_tag_and_two_teams_may_share_one():
    meetings = [("ab", "OWL", "KIT"), ("ac", "OWL", "HER"), ("ab", "NEW", "KIT"), ("dc", "OWL", "HER")]
    found, tags = sides(meetings)
    assert found == [[0, 1, -1]] * 4
    assert (tags["a"], tags["d"]) == ("NEW", "OWL")
