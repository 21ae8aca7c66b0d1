"""Lists of names: the public ones, tidied and sorted by kind, and our own of well-known names."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import srsly

from .grammar import read_rules
from .texts import files_of

Names = dict[str, list[str]]

_NAME = re.compile(r"[^\W_][\w .&'’+-]{1,50}")
_LEGAL_FORM = re.compile(
    r"(?i)^the |(?:\.com)?(?:,? ?&? ?\b(?:inc|incorporated|corp|corporation|company|co|ltd|limited"
    r"|plc|ag|se|sa|s\.a|n\.v|nv|l\.p|ab|asa|oyj|s\.p\.a|holdings?|group)\b\.?)+$"
)
_CLUB = re.compile(r"\b(?:FC|F\.C\.|SC|CF|FK|IF|United|Rovers|Athletic)(?!\w)")
_LANDMARK = re.compile(r" (?:Airport|Bridge|Stadium|Castle|Station|Tower|Arena|Square|Palace)$")
_LANDFORM = re.compile(r"^(?:Lake|Mount|Cape) | (?:River|Island|Mountains|Bay|Valley|Desert)$")
# A product line has this many numbered models, and no line gives more than that to a list.
_MODELS_IN_A_LINE = 6


def read_names(corpora: Path) -> Names:
    own = read_rules("names")
    lists = _people_and_films(corpora) | _places(corpora) | _organisations(corpora)
    lists |= _products(corpora, set(own["company"]))
    return {kind: _tidy(names) for kind, names in lists.items()} | own


def _tidy(names: Iterable[str]) -> list[str]:
    bare = (re.sub(r" \(.*\)$", "", name.strip()) for name in names)
    return sorted({name for name in bare if _NAME.fullmatch(name) and not name.islower()})


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8-sig", errors="replace").splitlines()


def _titles(path: Path) -> Iterator[str]:
    """Wikipedia's titles, less its lists and what tells namesakes apart."""
    return (line.partition(",")[0] for line in _lines(path) if not re.search(r"^List|\d{4}", line))


def _people_and_films(corpora: Path) -> Names:
    files = files_of(corpora, "names_films/*.json")
    films = [film for file in files for film in srsly.read_json(file)]
    return {
        "any_given": _lines(corpora / "names_people/first.txt"),
        "any_family": _lines(corpora / "names_people/last.txt"),
        "actor": [name for film in films for name in film["cast"] if name.count(" ") in (1, 2)],
        "film": [film["title"] for film in films],
    }


def _places(corpora: Path) -> Names:
    places = list(_titles(corpora / "names_grobid/WikiLocations.lst"))
    return {
        "any_location": places,
        "any_place": [name for name in places if " " not in name],
        "landmark": list(filter(_LANDMARK.search, places)),
        "landform": list(filter(_LANDFORM.search, places)),
    }


def _organisations(corpora: Path) -> Names:
    files = files_of(corpora, "names_companies/*.csv")
    companies = [row for file in files for row in csv.DictReader(_lines(file))]
    large = [row for row in companies if row["market_cap"] in ("Mega Cap", "Large Cap")]
    seats = Counter(row["city"] for row in companies)
    bodies = [line.split("\t")[1:] for line in _lines(corpora / "names_ror/names.tsv")]
    titles = list(_titles(corpora / "names_grobid/WikiOrganizations.lst"))
    return {
        "large_company": [_LEGAL_FORM.sub("", row["name"]) for row in large],
        "listed_company": [row["name"].replace(",", "") for row in companies if row["market_cap"]],
        "brand": [_LEGAL_FORM.sub("", row["name"]) for row in companies if row["market_cap"]],
        "town": [city for city, count in seats.items() if count > 1],
        "state": [row["state"] for row in companies if row["country"] == "United States"],
        "university": [name for name, _ in bodies if re.search("University|College", name)],
        "research_body": [name for name, kind in bodies if kind != "education"],
        "any_club": list(filter(_CLUB.search, titles)),
        "any_organisation": titles,
    }


def _products(corpora: Path, makers: set[str]) -> Names:
    listed = set(srsly.read_json(corpora / "names_products/products.json")["PRODUCT"])
    # The list adds a plural to each name, and has Wikipedia's capital in "IMac".
    singular = listed - {name + ending for name in listed for ending in ("s", "es")}
    products = sorted(re.sub(r"^I(?=[A-Z][a-z])", "i", name) for name in singular)
    lines: Names = {}
    for name in products:
        line, _, model = name.partition(" ")
        if model and (line in makers or model[0].isdigit()):
            lines.setdefault(line, []).append(name)
    branded = [
        name
        for models in lines.values()
        if len(models) >= _MODELS_IN_A_LINE
        for name in models[:: len(models) // _MODELS_IN_A_LINE]
    ]
    software = _lines(corpora / "names_grobid/wikidata-software.txt")
    return {
        "any_product": products,
        "branded_product": branded,
        "any_software": [name for name in software if name.count(" ") < 2],
    }
