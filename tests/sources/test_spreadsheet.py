import pandas as pd

from sabr.sources.spreadsheet import defuse


def test_text_cannot_run_as_a_formula_and_numbers_stay_numbers():
    names = ["+22", "-19RR", "=1+1", "@me", " =2", "S*ONE", None]
    frame = pd.DataFrame({"team": names, "=tag": pd.Categorical(names), "change": -1.5})
    lines = defuse(frame).to_csv(index=False).splitlines()
    safe = ["'+22", "'-19RR", "'=1+1", "'@me", "' =2", "S*ONE", ""]
    assert lines == ["team,'=tag,change", *(f"{name},{name},-1.5" for name in safe)]
    assert frame["team"][0] == "+22"
