import json
from decimal import Decimal
from importlib.resources import files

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
[80pc|PERCENT 80 %], a small [percentage|PERCENT None %] of [20|CARDINAL 20] states
what percent of [10|CARDINAL 10] is that
the [next|ORDINAL None current 1] step, a [$2T|MONEY 2000000000000 USD] plan
the Russell [2000|CARDINAL 2000] Index, in [1500|CARDINAL 1500] cases, [1885|CARDINAL 1885] shocks
[several hundred million dollars|MONEY None USD], [a couple of hundred|CARDINAL None]
Call (206) 555-0199, 713/853-5984 or +44 20 7946 0958.
[3/4|CARDINAL 0.75] and [7/16|CARDINAL 0.4375], but 199/7 and 50/50 and 02134
[2m barrels|QUANTITY 2000000 bbl]
"""

MONEY = """
[Rs 2 Cr|MONEY 20000000 INR], [₹5L|MONEY 500000 INR], [PKR 3.2cr|MONEY 32000000 PKR]
[Rs. 1.5 lakh crore|MONEY 1500000000000 INR], [2 Cr rupees|MONEY 20000000 INR]
It is [$50|MONEY 50 USD] and [5m|QUANTITY 5 m] long.
[₹5|MONEY 500000 INR]-[10L|MONEY 1000000 INR], a [5L|QUANTITY 5 l] engine, [$500|MONEY 500 USD] CR
[$779m|MONEY 779000000 USD]-[798m|MONEY 798000000 USD], [$15mm|MONEY 15000000 USD]
[J$500|MONEY 500 JMD], [TT$20|MONEY 20 TTD], [RM50|MONEY 50 MYR], [Ksh 200|MONEY 200 KES]
[¥50 yuan|MONEY 50 CNY], [¥50|MONEY 50 JPY], [C$5 dollars|MONEY 5 CAD], [Rs 5 PKR|MONEY 5 PKR]
[9 Peruvian soles|MONEY 9 PEN], [20 cedis|MONEY 20 GHS], [8 Kenya shillings|MONEY 8 KES]
[$5 Canadian|MONEY 5 CAD] or [$5 (AUD)|MONEY 5 AUD] for a [$2 million|MONEY 2000000 USD] Australian firm
[CHF 1'250.50|MONEY 1250.5 CHF], [£1.50p|MONEY 1.5 GBP], [$(500)|MONEY -500 USD], Y500 billion
BDS[$20|MONEY 20 None], [N$20|MONEY 20 None], [500 kr|MONEY 500 None]
Send [PEN 40|MONEY 40 PEN] for [5|CARDINAL 5] pen drives and [50 KGS|QUANTITY 50 kg] of rice.
We use PHP [7|CARDINAL 7]. It costs [PHP 50|MONEY 50 PHP], or [ALL 5,000|MONEY 5000 ALL].
the TOP [100|CARDINAL 100], ALL [500|CARDINAL 500] MEMBERS, [$5|MONEY 5 USD] ALL INCLUSIVE
"""  # noqa: E501

TWO_SENSES = """
The coat is [20 pounds|QUANTITY 20 lb or 20 GBP].
He lost [5|QUANTITY 5 lb or 5 GBP] to [10 pounds|QUANTITY 10 lb or 10 GBP].
He paid for [2 pounds|QUANTITY 2 lb] of flour with a [20 pound|MONEY 20 GBP] note.
It made [3 million pounds|MONEY 3000000 GBP], then [900 pounds|MONEY 900 GBP] ([$1,200|MONEY 1200 USD]).
He won [5m|QUANTITY 5 m or 5000000], or [5|QUANTITY 5 m or 5000000]-[10m|QUANTITY 10 m or 10000000].
They paid [5m|CARDINAL 5000000]. She won the [100m|QUANTITY 100 m] and [60m|QUANTITY 60 m] hurdles.
[€1.500|MONEY 1.5 EUR or 1500 EUR], [€1.234 billion|MONEY 1234000000 EUR], [$2.975|MONEY 2.975 USD]
"""  # noqa: E501


@pytest.mark.parametrize("marked", [x for x in (CASES + MONEY + TWO_SENSES).split("\n") if x])
def test_amounts(check, marked):
    check(marked)


@given(st.decimals(-(10**20), 10**20, places=6))
def test_digits_stay_exact(number):
    (found,) = find_values(f"{number:,f} euros")
    assert Decimal(found.value["value"]) == number
    assert "E" not in found.value["value"]


def test_every_listed_currency_is_read_by_code_and_by_name():
    listed = json.loads((files("spacy_perceptron_ner") / "data" / "currencies.json").read_bytes())
    texts = {f"{code} 40": code for code in listed["codes"]}
    texts |= {f"40 {name}": code for name, code in listed["names"].items()}
    assert len(listed["codes"]) > 170
    for text, code in texts.items():
        assert find_values(text) == [(0, len(text), "MONEY", {"value": "40", "currency": code})]


def test_an_ambiguous_value_asserts_no_reading():
    readings = [{"value": "20", "unit": "lb"}, {"value": "20", "currency": "GBP"}]
    assert find_values("20 pounds")[0].value == {"value": None, "ambiguous": readings}
