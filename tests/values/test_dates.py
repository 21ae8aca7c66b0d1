from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_perceptron_ner.values import find_values

ABSOLUTE = """
[February 14, 2021|DATE 2021-02-14]
[Sunday, the 14th of Feb. 2021|DATE 2021-02-14]
[14-Feb-21|DATE 2021-02-14] or [2021/02/14|DATE 2021-02-14] or [14.02.2021|DATE 2021-02-14]
[Q3 2021|DATE 2021-Q3] and [the first half of 2019|DATE 2019-H1] and [FY21|DATE FY2021]
[the 1990s|DATE 199], [the '80s|DATE 198] and [the 19th century|DATE 18]
[mid-2011|DATE 2011 MID] or [the end of March 2012|DATE 2012-03 END]
in [nineteen ninety-nine|DATE 1999], not [44 BC|DATE BC0044]
[Easter 2019|DATE 2019-04-21] and [Thanksgiving 2020|DATE 2020-11-26]
[the last Monday of May 2021|DATE 2021-05-31]
[2021-02-14T10:30:00Z|TIME 2021-02-14T10:30:00Z UTC]
[Feb. 3, 2020 at 5:30 p.m. EST|TIME 2020-02-03T17:30 EST]
[2014–18|DATE 2014/2018] and [3-5 May 2019|DATE 2019-05-03/2019-05-05]
[half an hour|DURATION PT30M], [two and a half years|DURATION P2.5Y], [several weeks|DURATION PXW]
[2 hours and 30 minutes|DURATION PT2H30M] in [the past decade|DURATION P10Y]
[every Monday at 9am|SET XXXX-WXX-1T09:00], [twice a week|SET P1W 2], [annually|SET P1Y]
[the fiscal year 2008|DATE FY2008], [3Q09|DATE 2009-Q3], [the first week of May 2019|DATE 2019-W18]
[May|DATE 2007-05] and [June 2007|DATE 2007-06], [the 5th century BC|DATE BC04]
([1806|DATE 1806 1806/1873-03-14] – [14 March 1873|DATE 1873-03-14 1806/1873-03-14])
the [2010|DATE 2010] Pacific season. In [1900|DATE 1900] settlers came.
[3 May 2019, 14:00 (UTC+2)|TIME 2019-05-03T14:00 UTC+02:00]
[3 May 2019 at 9 pm Eastern Standard Time|TIME 2019-05-03T21:00 EST]
[five days|DURATION P5D] [a week|SET P1W], [8 hours|DURATION PT8H] [a day|SET P1D]
She won in [2:14:04|DURATION PT2H14M4S], and slept for [days|DURATION PXD].
Born [5 May 85|DATE 1985-05-05], known for his [late 1990s|DATE 199 END] work
[every other Tuesday|SET P2W] or [every second Tuesday of the month|SET P1M]
[now|DATE PRESENT_REF] but not [recently|DATE PAST_REF]
[Tue, 09 Mar 2021 02:10:45 -0800|TIME 2021-03-09T02:10:45 UTC-08:00]
[Tue, 9 Mar 2021 02:10 +0530 (IST)|TIME 2021-03-09T02:10 UTC+05:30]
[2021-03-09 02:10:45-08:00|TIME 2021-03-09T02:10:45 UTC-08:00]
[Tue Mar 9 02:10:45 2021 -0800|TIME 2021-03-09T02:10:45 UTC-08:00]
[10/Oct/2000:13:55:36 -0700|TIME 2000-10-10T13:55:36 UTC-07:00]
[2021-03-09 10:15:30,123|TIME 2021-03-09T10:15:30] - [1200|CARDINAL 1200] rows
[3 May 2019, 10:00-23:00|TIME 2019-05-03T10:00/2019-05-03T23:00]
[1.5 hours and 10 minutes|DURATION PT1H40M]; [1.5 years and 2 months|DURATION P1Y8M]
[2 weeks and 3 days|DURATION P17D]; [1h 30m|DURATION PT1H30M]
[October|DATE 2015-10 2015-10/2016-02]-to-[February 2016|DATE 2016-02 2015-10/2016-02]
[Nov|DATE 2018-11], [Dec|DATE 2018-12] and [Jan 2019|DATE 2019-01], not [Q2, 2020|DATE 2020-Q2]
Ship to [1980|CARDINAL 1980] N. Elm Street, Suite [1810|CARDINAL 1810], or [12|CARDINAL 12] May Road.
the [1987|DATE 1987] Wall Street crash, [the winter of 2015/16|DATE 2015-WI], No. [1999|CARDINAL 1999]
[mid-October|DATE 2015-10 MID 2015-10/2016-02] until [early February 2016|DATE 2016-02 START 2015-10/2016-02]
[03/04/2021 5:30 PM|TIME 2021-03-04T17:30 or 2021-04-03T17:30]
[every Monday at 9:30|SET XXXX-WXX-1T09:30 or XXXX-WXX-1T21:30]
"""  # noqa: E501

RELATIVE = """
[May 1st|DATE 2021-05-01]
[next Friday|DATE 2021-02-19]
[last Wednesday|DATE 2021-02-10]
[Friday next week|DATE 2021-02-26]
[Thursday night|TIME 2021-02-18TNI]
[three weeks ago|DATE 2021-01-27]
[two months ago|DATE 2020-12]
[in three weeks|DATE 2021-03-10]
[Easter eve|DATE 2021-04-03]
[the day after tomorrow|DATE 2021-02-19]
[last week|DATE 2021-W06]
[this weekend|DATE 2021-W07-WE]
[last summer|DATE 2020-SU]
[this winter|DATE 2020-WI]
[last February|DATE 2020-02]
[the 5th of next month|DATE 2021-03-05]
[Monday the 1st|DATE 2021-02-01]
[tomorrow afternoon at a quarter to one|TIME 2021-02-18T12:45]
[Friday last|DATE 2021-02-12]
[a year ago today|DATE 2020-02-17]
[tomorrow at 12:00 noon|TIME 2021-02-18T12:00]
[Friday week|DATE 2021-02-26]
[tomorrow fortnight|DATE 2021-03-04]
[a week on Monday|DATE 2021-03-01]
[the Monday before last|DATE 2021-02-08]
[Friday night at 7am|TIME 2021-02-20T07:00]
[Friday night at 7|TIME 2021-02-19T19:00]
[Friday, 3:00-5:30 pm|TIME 2021-02-19T15:00/2021-02-19T17:30]
[Wednesday, July 15|DATE 2020-07-15]
[Wednesday, February 19|DATE 2021-02-19]
[19/20 February|DATE 2021-02-19/2021-02-20]
[Friday-Monday|DATE 2021-02-19/2021-02-22]
[Friday 10pm-2am|TIME 2021-02-19T22:00/2021-02-20T02:00]
[last night at 2am|TIME 2021-02-17T02:00]
[tonight at 11pm|TIME 2021-02-17T23:00]
[tomorrow 9-5 pm|TIME 2021-02-18T09:00/2021-02-18T17:00]
"""

IN_CONTEXT = """
Oda left on [Friday|DATE 2021-02-12]. Tarn will follow on [Friday|DATE 2021-02-19].
On [Monday|DATE 2021-02-15], Dr. Venn resigned.
Venn said it will be released in [June|DATE 2021-06]. It was tested in [June|DATE 2020-06].
They called an election for [March 3|DATE 2021-03-03].
On [Monday|DATE 2021-02-15] they delayed it to [June|DATE 2021-06].
They met. A note on [Monday|DATE 2021-02-15]. See you on [Monday|DATE 2021-02-22]!
Shares fell on [Monday|DATE 2021-02-15] to end [the day|DATE 2021-02-15] lower.
It closed due to snow on [Monday|DATE 2021-02-15].
Born on [3 May 1990|DATE 1990-05-03], she left [two days later|DATE 1990-05-05].
It fell at [2am|TIME 2021-02-12T02:00] ([0100 UTC|TIME 2021-02-12T01:00Z UTC]) on [Friday|DATE 2021-02-12].
from [November|DATE 2018-11 2018-11/2019-02] to [February 2019|DATE 2019-02 2018-11/2019-02]
It rose in [Q3 2020|DATE 2020-Q3] from [the same period a year earlier|DATE 2019-Q3].
It rose in [January|DATE 2021-01], as in [2015|DATE 2015], and ended [the month|DATE 2021-01] higher.
It lost money in [the quarter|DATE 2020-Q4], and will close by [the end of the month|DATE 2021-02 END].
They agreed to close it by [June|DATE 2021-06], under rules that take effect in [July|DATE 2021-07].
Venn posts [fourth-quarter|DATE 2020-Q4] loss
It has been shut since [March|DATE 2020-03].
It will be formally opened in [November|DATE 2021-11].
It will close, according to a note on [Monday|DATE 2021-02-15].
Police are studying [Monday|DATE 2021-02-15]'s crash. The vote is on [Friday|DATE 2021-02-19], Oda said.
It fell on [Monday|DATE 2021-02-15]. The trial is on [April 5|DATE 2021-04-05]. It fell at [0130 hrs|TIME 2021-02-15T01:30].
It left at [2pm|TIME 2021-02-16T14:00] ([1900 GMT|TIME 2021-02-16T19:00Z GMT]) [yesterday|DATE 2021-02-16].
Open [Friday 6pm|TIME 2021-02-19T18:00 2021-02-19T18:00/2021-02-20T01:00] to [1am|TIME 2021-02-20T01:00 2021-02-19T18:00/2021-02-20T01:00]
It moves from [3pm|TIME 2021-02-17T15:00] to [11am|TIME 2021-02-17T11:00].
On [5 February|DATE 2021-02-05] [20|CARDINAL 20] people voted.
the worst fall in [six years|DURATION P6Y]
In [May|DATE 2020-05] [20 million|CARDINAL 20000000] voted.
The [2018|DATE 2018] elections drew some [2000|CARDINAL 2000] people.
Dinner is at [5 o'clock|TIME 2021-02-17T17:00], after the meeting at [2:30|TIME 2021-02-17T14:30].
Good morning, see you at [5 o'clock|TIME 2021-02-17T05:00 or 2021-02-17T17:00].
Open [11:00-1:00|TIME 2021-02-17T11:00/2021-02-17T13:00]
Open [2:30-3:30|TIME 2021-02-17T02:30/2021-02-17T03:30 or 2021-02-17T14:30/2021-02-17T15:30]
It posted higher-than-expected sales on [Monday|DATE 2021-02-15].
It unveiled plans [Monday|DATE 2021-02-15] to close by [October|DATE 2021-10].
Venn, who hopes to run, on [Monday|DATE 2021-02-15] cut her staff.
They said it could open in [October|DATE 2021-10], and was due to close in [November|DATE 2021-11].
They voted to leave by [October|DATE 2021-10].
It is the biggest deal between the firms and their banks in [two decades|DURATION P20Y].
Prices are up in the year to [November|DATE 2020-11] in Sun Valley.
It will open on [Monday|DATE 2021-02-22] followed by a party.
They extended their lead on [Monday|DATE 2021-02-15].
It will report [fourth-quarter|DATE 2020-Q4] results.
It is the most since [1981|DATE 1981], up from [a year earlier|DATE 2020].
It ended [five years|DURATION P5Y] earlier than planned, in the year to [March 2005|DATE 2005-03].
"""  # noqa: E501

WITHOUT_VALUE = """
[my birthday|DATE None]
[February 30, 2021|DATE None] and [2021-13-01|DATE None] and [April 31|DATE None]
[25:61|TIME None]
[two hours ago|TIME None]
[9000 years ago|DATE None]
"""

NOT_TIME = """
Theresa May said that this may fall, and they march on.
May I ask April Venn?
The Earth orbits the Sun.
Person of the Year, in her 20s
A man in his late 40s
USA Today and the Sunday Times on working hours
The most recent mayor, Park Won-soon, was soon elected.
"""


ALL = (ABSOLUTE + RELATIVE + IN_CONTEXT + WITHOUT_VALUE + NOT_TIME).split("\n")


@pytest.mark.parametrize("marked", [line for line in ALL if line])
def test_with_a_reference_date(check, marked):
    check(marked)


@pytest.mark.parametrize("marked", ABSOLUTE.strip().split("\n"))
def test_absolute_expressions_need_no_reference(check, marked):
    check(marked, reference=None)


@pytest.mark.parametrize("marked", RELATIVE.strip().split("\n"))
def test_relative_expressions_are_found_but_unresolved_without_a_reference(check, marked):
    check(f"{marked.rsplit(maxsplit=1)[0]} None]", reference=None)


def test_a_clock_time_without_a_reference_has_no_day(check):
    check("[12 am|TIME T00:00] or [half past three in the afternoon|TIME T15:30]", reference=None)


def test_a_reference_with_a_time_resolves_hours(check):
    check("[two hours ago|TIME 2021-02-16T23:30]", reference=datetime(2021, 2, 17, 1, 30))


def test_day_month_order(check):
    check("[03/04/2021|DATE 2021-04-03]", day_first=True)
    check("[03/04/2021|DATE 2021-03-04], [25/12/2021|DATE None]", day_first=False)
    check("[25/12/2021|DATE 2021-12-25], [04/04/2021|DATE 2021-04-04]")


def test_nothing_crosses_a_blank_line(check):
    check("[3 May\n2019|DATE 2019-05-03]")
    check("[3 May|DATE 2021-05-03]\r\n\r\n[2019|DATE 2019]")


@given(
    st.dates(date(1900, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%A, %d %B %Y", "%d/%m/%Y"]),
)
def test_a_formatted_date_reads_back(day, layout):
    (found,) = find_values(day.strftime(layout), day_first=True)
    assert found.value == {"value": day.isoformat()}
