"""VerbNet's classes of verbs. A class's file is read when it is first asked for."""

from pathlib import Path
from xml.etree import ElementTree


class VerbNet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def members(self, name: str) -> frozenset[str]:
        """The verbs of a class, such as "give-13.1", and of its subclasses. A particle follows a space: "give back"."""
        root = ElementTree.fromstring((self._folder / f"{name}.xml").read_bytes())
        return frozenset(
            member.attrib["name"].lower().replace("_", " ").replace("-", " ") for member in root.iter("MEMBER")
        )
