"""The names of the methods, which the command line needs before it imports any of them."""

from typing import Literal

MethodName = Literal["em", "cotrain", "coboost"]
