"""spaCy's errors about a config, a model or a language, as one line that names the source."""

from collections.abc import Iterator
from contextlib import contextmanager

from thinc.api import ConfigValidationError

from ..errors import InputError


@contextmanager
def one_line_errors(source: object) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except ConfigValidationError as error:
        faults = [f"{'.'.join(map(str, e.get('loc', ())))}: {e['msg']}" for e in error.errors or ()]
        cause = "; ".join(faults) or error.desc or error.title or ""
        raise InputError(f"{source}: {' '.join(cause.split())}") from error
    except (ValueError, ImportError, KeyError) as error:
        raise InputError(f"{source}: {str(error).strip().splitlines()[0]}") from error
