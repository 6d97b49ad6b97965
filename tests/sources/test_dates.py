from datetime import datetime

import pandas as pd
import pytest

from sabr.sources.dates import parse_date, possible_orders
from sabr.sources.reading import DateOrderError
from tests.fixtures.matches import read, series


@pytest.mark.parametrize(
    "text",
    [
        *("2025-04-03T20:00+02:00", "3 Apr 2025 20:00 GMT+2", "03.04.2025 18:00", "45750.75", "1743703200"),
        *("Thu, April 3rd, 2025 6:00 PM", "3-Apr-25 18:00", "2025/4/3 18:00", "2025-04-03 18:00:00 UTC"),
        *("April 3, 2025 - 20:00 CEST", "2025-04-04 03:00 KST", "April 3, 2025 | 2:00 PM ET"),
        *("2025-04-03 23:30 (IST)", "2025-04-03 15:00 America/Sao_Paulo", "2025-04-03 20:00 (UTC+2)"),
        *("3 de abril de 2025 às 18h00", "3. April 2025, 18:00 Uhr", "03-avr.-25 18:00"),
        "Thu Apr 03 2025 20:00:00 GMT+0200 (Central European Summer Time)",
        *("2025년 4월 3일 (목) 오후 6:00", "2025. 4. 3. 오후 6:00:00", "2025년 4월 3일 18시"),
        *(
            "2025年4月3日 18時00分",
            "２０２５年４月３日 下午6:00",
            "2025/04/03(木) 18:00",
            "25년 4월 3일 18:00",
        ),
    ],
)
def test_spellings(text):
    assert parse_date(text, "dmy") == datetime(2025, 4, 3, 18)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2025-02-30", "is not a date"),
        ("March 2025", "is not a date"),
        ("Sat, March 14", "is not a date"),
        ("Sat 14 March 18:00", "is not a date"),
        ("2015-03-14", "before Valorant came out"),
        ("2025-03-14 18:00 CST", "China's time or US Central"),
        ("2025-03-14 18:00 XYT", "unknown time zone"),
    ],
)
def test_what_is_no_date(text, reason):
    with pytest.raises(ValueError, match=reason):
        parse_date(text, "dmy")


@pytest.mark.parametrize(
    ("texts", "orders"),
    [
        (["03/04/2025", "14/04/2025"], {"dmy"}),
        (["03/04/2025", "04/14/2025", "04/15/2025", "16/04/2025"], {"mdy"}),
        (["03/04/2025"], {"dmy", "mdy"}),
        (["03.04.2025"], {"dmy"}),
        (["25/03/14"], {"ymd"}),
        (["25/03/21", "25/03/23"], {"ymd"}),
        (["25.03.21", "25.03.23"], {"ymd"}),
        (["21/03/25", "23/03/25"], {"dmy"}),
        (["21/03/25"], {"dmy", "ymd"}),
    ],
)
def test_the_column_decides_the_order(texts, orders):
    assert set(possible_orders(texts, None)) == orders


def test_a_day_without_a_time_stays_that_day():
    assert parse_date("2025-04-05 SAT", "dmy", "KST") == datetime(2025, 4, 5)


def test_an_ambiguous_date_asks_which_comes_first(file):
    with pytest.raises(DateOrderError, match="row 2, column date: '03/04/2025' could be day first or month"):
        read(file, series(date="03/04/2025"))
    assert read(file, day_first=False).series["date"][0] == pd.Timestamp("2025-03-04")


@pytest.mark.parametrize("direction", [1, -1])
def test_series_without_a_time_keep_the_files_order(file, direction):
    days = {"week-1": "2025-03-07", "semi": "2025-03-14", "final": "2025-03-14"}
    batch = read(file, *[series(name, date=day) for name, day in days.items()][::direction])
    assert batch.series.sort_values(["date", "day_order"])["match_id"].tolist() == list(days)
