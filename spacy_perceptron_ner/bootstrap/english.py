"""The few facts about English that finding names relies on, in folded spelling."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These come before a person's name and are no part of it.
TITLES = _words(
    """mr mrs ms miss dr prof professor sir dame rev reverend president vice prime minister premier
    chancellor secretary senator sen rep governor gov mayor judge chairman chairwoman director
    officer ambassador commissioner speaker spokesman spokeswoman king queen prince princess emperor
    pope cardinal bishop archbishop sheikh gen colonel col captain capt lieutenant lt sergeant sgt
    admiral congressman congresswoman"""
)
# These have a capital and are not names.
CALENDAR = _words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december jan feb aug sept oct nov dec"""
)
PARTICLES = _words("& al bin da de del della den der di du el la le van von")
# These follow the head of a name, as in "Bank of Chile".
PREPOSITIONS = _words("of for")
ARTICLES = _words("a an the")

# What people call these two labels, in capitals.
PLACE_LABELS = _words("LOC LOCATION GPE")
ORGANISATION_LABELS = _words("ORG ORGANIZATION ORGANISATION")
