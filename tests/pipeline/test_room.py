import threading
from functools import partial

import pandas as pd

import sabr
from sabr.api.ratings import load_ratings
from sabr.pipeline import ratings
from sabr.pipeline.room import Room


def test_a_newcomer_takes_the_place_of_the_longest_unused():
    room, released = Room(), []
    for name in "abcad":
        room.enter(name, 0.5, partial(released.append, name))
    assert released == ["b"]


def test_a_newcomer_waits_for_a_page_that_is_still_running():
    room, released = Room(), []
    entered, finish = threading.Event(), threading.Event()

    def page():
        room.enter("first", 1, partial(released.append, "first"))
        entered.set()
        finish.wait()

    threading.Thread(target=page, daemon=True).start()
    entered.wait()
    newcomer = threading.Thread(target=room.enter, args=("second", 1, list), daemon=True)
    newcomer.start()
    newcomer.join(0.2)
    assert (newcomer.is_alive(), released) == (True, [])
    finish.set()
    newcomer.join(10)
    assert released == ["first"]


def test_ratings_that_made_room_give_the_same_tables_again(small_store, monkeypatch):
    monkeypatch.setattr(ratings, "ROWS_IN_MEMORY", 1)
    held, expected = load_ratings("window", "2024-05-01"), sabr.export("teams", "window", "2024-05-01")
    run = held.run
    sabr.export("teams", "window", ["2024-05-02", "2024-05-03"])
    assert held.run is not run
    pd.testing.assert_frame_equal(sabr.export("teams", "window", "2024-05-01"), expected)
