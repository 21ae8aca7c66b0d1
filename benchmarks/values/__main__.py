import sys
from pathlib import Path

from . import meantime, recognizers, speed

corpora = Path(sys.argv[1])
speed.report(corpora / "unlabelled_wikinews")  # First, while every cache is empty.
meantime.report(corpora / "meantime")
recognizers.report(corpora / "recognizers_text")
