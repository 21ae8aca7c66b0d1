"""What we rely on in spaCy that it does not promise. setup.cfg bounds its version accordingly.

Numba's counterparts are in `kernel.py` and `chain/simd.py`.
"""

from typing import Any


def extension_key(name: str, start: int | None = None, end: int | None = None) -> Any:
    """Where `Doc.user_data` holds an extension. spaCy's own setters take ten times as long."""
    return "._.", name, start, end
