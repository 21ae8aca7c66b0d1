"""Amounts of money, with ISO 4217 codes."""

from fractions import Fraction

from ..amounts import Amount, Number, money
from ..grammar import Rule, Terms

OPEN = ""  # Several countries use the name.

_SIGNS = {
    "USD": "$|＄|us$|US $|u.s.$|u.s. $|u.s $|$US",
    "EUR": "€",
    "GBP": "£|gb£|uk£",
    "JPY": "¥|jp¥|円",
    "CNY": "cn¥|rmb|元",
    "AUD": "a$|au$|$A",
    "CAD": "c$|c $|ca$|cad$|can$|cdn$",
    "NZD": "nz$|nz $|$NZ",
    "HKD": "hk$|hk $",
    "SGD": "s$",
    "TWD": "nt$",
    "MXN": "mex$|mx$",
    "BRL": "r$",
    "INR": "₹|Rs|Rs.",
    "KRW": "₩",
    "RUB": "₽",
    "TRY": "₺",
    "UAH": "₴",
    "ILS": "₪",
    "NGN": "₦",
    "PHP": "₱",
    "THB": "฿",
    "VND": "₫",
    "CRC": "₡",
    "GEL": "₾",
    "LAK": "₭",
    "LKR": "රු|ரூ",
    "KZT": "₸",
    "PLN": "zł",
    "XBT": "₿|btc",
}

# Each name, the currency that it means alone, and the one that it means after a nationality.
_NAMES = {
    "dollar|dollars": (
        "USD",
        "us:USD u.s.:USD american:USD united_states:USD australian:AUD canadian:CAD "
        "new_zealand:NZD hong_kong:HKD singapore:SGD taiwan:TWD new_taiwan:TWD zimbabwean:ZWL",
    ),
    "euro|euros": ("EUR", ""),
    "pound sterling|pounds sterling|sterling|quid": ("GBP", ""),
    "yen": ("JPY", "japanese:JPY"),
    "yuan|renminbi|kuai": ("CNY", "chinese:CNY"),
    "rupee|rupees": ("INR", "indian:INR pakistani:PKR sri_lankan:LKR nepalese:NPR"),
    "ruble|rubles|rouble|roubles": ("RUB", "russian:RUB belarusian:BYN"),
    "franc|francs": (OPEN, "swiss:CHF french:FRF belgian:BEF cfa:XOF"),
    "peso|pesos": (OPEN, "mexican:MXN argentine:ARS chilean:CLP colombian:COP philippine:PHP"),
    "krona|kronor": ("SEK", "swedish:SEK icelandic:ISK"),
    "krone|kroner": (OPEN, "danish:DKK norwegian:NOK"),
    "lira|lire|liras": (OPEN, "turkish:TRY italian:ITL"),
    "dinar|dinars": (OPEN, "iraqi:IQD kuwaiti:KWD jordanian:JOD serbian:RSD algerian:DZD"),
    "dirham|dirhams": (OPEN, "uae:AED emirati:AED moroccan:MAD"),
    "riyal|riyals|rial|rials": (OPEN, "saudi:SAR qatari:QAR iranian:IRR omani:OMR"),
    "shilling|shillings": (OPEN, "kenyan:KES ugandan:UGX tanzanian:TZS"),
    "guilder|guilders": ("NLG", "dutch:NLG"),
    "markka|markkaa": ("FIM", "finnish:FIM"),
    "peseta|pesetas": ("ESP", "spanish:ESP"),
    "deutschmark|deutschmarks|deutsche marks|german marks": ("DEM", ""),
    "korean won|south korean won": ("KRW", ""),
    "reais|brazilian reais|brazilian real": ("BRL", ""),
    "rand": ("ZAR", "south_african:ZAR"),
    "shekel|shekels": ("ILS", "israeli:ILS"),
    "zloty|zlotys|złoty|złotys": ("PLN", "polish:PLN"),
    "forint|forints": ("HUF", "hungarian:HUF"),
    "koruna": ("CZK", "czech:CZK"),
    "hryvnia|hryvnias": ("UAH", "ukrainian:UAH"),
    "baht": ("THB", "thai:THB"),
    "ringgit": ("MYR", "malaysian:MYR"),
    "rupiah": ("IDR", "indonesian:IDR"),
    "naira": ("NGN", "nigerian:NGN"),
    "taka": ("BDT", "bangladeshi:BDT"),
    "british pound|british pounds": ("GBP", ""),
    "egyptian pound|egyptian pounds": ("EGP", ""),
    "bitcoin|bitcoins": ("XBT", ""),
}
_ALSO_WORDS = {"TRY", "GEL", "MAD", "COP", "PHP", "RUB", "CAD", "SAR", "ARS", "ESP", "DEM"}


def _currency_names() -> dict[str, str]:
    names = {}
    for spellings, (currency, nationalities) in _NAMES.items():
        names[spellings] = currency
        for nationality, code in (pair.split(":") for pair in nationalities.split()):
            for name in spellings.split("|"):
                names[f"{nationality.replace('_', ' ')} {name}"] = code
    return names


def _with_cents(amount: Amount, cents: Number) -> Amount | None:
    if not isinstance(amount.number, int) or amount.number < 0 or not 0 < cents < 100:
        return None
    return amount._replace(number=amount.number + Fraction(cents, 100))


def _named_twice(by_sign: str, number: Number, by_name: str) -> Amount:
    """The more specific currency counts in "C$5 dollars" and "$5 Canadian dollars"."""
    return money(number, by_name if by_sign == "USD" else by_sign)


def _negative(amount: Amount) -> Amount | None:
    return amount._replace(number=-amount.number) if amount.number and amount.number > 0 else None


_CURRENCY_NAMES = _currency_names()
_CODES = sorted({*_SIGNS, *_CURRENCY_NAMES.values()} - {OPEN})

RULES = [
    Terms("CURRENCY_SIGN", {signs: code for code, signs in _SIGNS.items()}),
    Terms("CURRENCY_NAME", _CURRENCY_NAMES),
    Terms("CODE", {code if code in _ALSO_WORDS else code.lower(): code for code in _CODES}),
    Terms("CODE_IN_MILLIONS", {f"M{code}": code for code in _CODES}),
    Terms("CENT", {"cent|cents|¢|us cents": "USD", "penny|pence": "GBP", "euro cents": "EUR"}),
    Rule("CURRENCY", "CURRENCY_SIGN|CODE"),
    Rule("CURRENCY", "CODE $|£|€|¥"),
    Rule("SUM", "SIGNED"),
    Rule("SUM", "DIGITS SCALE_LETTER", lambda number, scale: number * scale),
    Rule("PREFIXED", "CURRENCY SUM", lambda code, number: money(number, code)),
    Rule("SUFFIXED", "SUM -? CURRENCY_NAME", money),
    Rule("SUFFIXED", "SUM CURRENCY", money),
    Rule("MONEY", "PREFIXED|SUFFIXED"),
    Rule("MONEY", "-|minus PREFIXED", _negative),
    Rule("MONEY", "$|£|€|¥ SUM CODE", money),
    Rule(
        "MONEY",
        "CURRENCY_NAME ROUND",
        lambda code, head: money(head.number, code) if head.scale > 1000 else None,
    ),
    Rule("MONEY", "CURRENCY SUM CURRENCY_NAME", _named_twice),
    Rule("MONEY", "DIGITS CODE SCALE", lambda number, code, scale: money(number * scale, code)),
    Rule("MONEY", "NUMBER CODE_IN_MILLIONS", lambda number, code: money(number * 10**6, code)),
    Rule("MONEY", "CODE_IN_MILLIONS NUMBER", lambda code, number: money(number * 10**6, code)),
    Rule("MONEY", "NUMBER -? CENT", lambda cents, code: money(Fraction(cents, 100), code)),
    Rule("MONEY", "DIGITS ^p", lambda n: money(Fraction(n, 100), "GBP") if n < 240 else None),
    Rule(
        "MONEY",
        "PREFIXED|SUFFIXED and? COUNT CENT",
        lambda amount, cents, _: _with_cents(amount, cents),
    ),
    Rule("MONEY", "ROUND won", lambda head: money(head.number, "KRW")),
    Rule(
        "MONEY", "MANY of|-? CURRENCY_NAME", lambda _, code: Amount(None, "currency", code or None)
    ),
    Rule("IMPLIED_CENTS", "SUFFIXED and? COUNT", _with_cents),
    Rule("POUNDS", "SUM -? pound|pounds", lambda number: money(number, "GBP")),
]
