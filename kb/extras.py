"""Libraries that only an optional extra installs."""

import importlib
from types import ModuleType

from reasoning.errors import MissingDataError


def optional(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingDataError(
            f'This needs the "{extra}" extra. In kb\'s folder, run: pip install ".[{extra}]"'
        ) from error
