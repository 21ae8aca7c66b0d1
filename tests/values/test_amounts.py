from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_perceptron_ner.values import find_values

CASES = """
[two and a half million|CARDINAL 2500000] or [a million and a half|CARDINAL 1500000]
[three hundred and twelve thousand and six|CARDINAL 312006]
[one hundred and three quarters|CARDINAL 100.75] or [two million and three fifths|CARDINAL 2600000]
[half a dozen|CARDINAL 6], [nought point zero five|CARDINAL 0.05]
[two thirds|CARDINAL 0.666666666666667 2/3], [2½|CARDINAL 2.5], [one in five|CARDINAL 0.2]
[1 234 567.89|CARDINAL 1234567.89] or [1.234,5|CARDINAL 1234.5] or [12,34,567|CARDINAL 1234567]
[−5|CARDINAL -5], [.5|CARDINAL 0.5], [1.5e-3|CARDINAL 0.0015], [10k|CARDINAL 10000]
[thousands|CARDINAL None] or [several hundred|CARDINAL None]
the [twenty-second|ORDINAL 22], the [103rd|ORDINAL 103], a [third|ORDINAL 3] attempt
the [penultimate|ORDINAL None end -1] page
[12.5%|PERCENT 12.5 %] or [half a percentage point|PERCENT 0.5 percentage point]
[$6|MONEY 6 USD], [€1.2bn|MONEY 1200000000 EUR], [£5m|MONEY 5000000 GBP], [A$5|MONEY 5 AUD]
a [$5|MONEY 5 USD] fee, [-$3|MONEY -3 USD], [CHF 20|MONEY 20 CHF], [$9 CAD|MONEY 9 CAD]
[three dollars and fifty cents|MONEY 3.5 USD], [50 pence|MONEY 0.5 GBP]
[5 pesos|MONEY 5 None] or [5 Mexican pesos|MONEY 5 MXN]
It weighs [20 pounds|QUANTITY 20 lb]. It cost [20 pounds|MONEY 20 GBP].
In [2019|DATE 2019] [$5|MONEY 5 USD] bought more.
[12 km|QUANTITY 12 km], [60 miles an hour|QUANTITY 60 mi/h], [5 square feet|QUANTITY 5 ft2]
[-3.5°C|QUANTITY -3.5 °C], [5 feet 6 inches|QUANTITY 5.5 ft], a [3-year-old|QUANTITY 3 year]
a [5m|QUANTITY 5 m] wall for [5m|CARDINAL 5000000] people
[$5|MONEY 5000000 USD]-[10 million|MONEY 10000000 USD]
between [3|QUANTITY 3 km] and [5 km|QUANTITY 5 km]
from [500|CARDINAL 500] to [2 million|CARDINAL 2000000]
steps [1|CARDINAL 1],[2|CARDINAL 2],[30|CARDINAL 30] of [12,34,56,789|CARDINAL 123456789]
a fine of [$5 million|MONEY 5000000 USD] and [three years|DURATION P3Y] in prison
Some paid [$500|MONEY 500 USD] and [one|CARDINAL 1] was jailed.
pages [31|CARDINAL 31]–[47|CARDINAL 47]
3M shares, 5G, the A380, COVID-19, v1.2.3, 555-123-4567, https://example.org/2021/50%25
no one knows which one
She gave [$500|MONEY 500 USD] to [3|CARDINAL 3] local charities.
It sent [$600|MONEY 600 USD] to [150 million|CARDINAL 150000000] Americans.
[$5|MONEY 5 USD] T-shirts
the A350-1000, K2-18b and 9/11
a [percentage of 45|PERCENT 45 %], a small [percentage|PERCENT None %] of [20|CARDINAL 20] states
what percent of [10|CARDINAL 10] is that
the [current one|ORDINAL None current 0], a [$2T|MONEY 2000000000000 USD] plan
the Russell [2000|CARDINAL 2000] Index, in [1500|CARDINAL 1500] cases, [1885|CARDINAL 1885] shocks
"""


@pytest.mark.parametrize("marked", CASES.strip().split("\n"))
def test_amounts(check, marked):
    check(marked)


@given(st.decimals(-(10**20), 10**20, places=6))
def test_digits_stay_exact(number):
    (found,) = find_values(f"{number:,f} euros")
    assert Decimal(found.value["value"]) == number
    assert "E" not in found.value["value"]
