"""How a check is named, together with the role and the store in which an engine was asked it."""

from typing import NamedTuple

FAILURES = ("wrong", "error", "crash", "timeout")

# The top-level keys of a list of known failures.
SECTIONS = ("readers", "readers_on_s3", "writers", "writers_on_s3", "live")


class Check(NamedTuple):
    section: str
    table: str
    name: str

    def __str__(self) -> str:
        return f"{self.table}/{self.name} ({self.section})"

    def local(self) -> "Check":
        """The same check in a local folder. What is known of that holds on S3 too, unless S3 differs."""
        return self._replace(section=local_section(self.section))

    def on_s3(self) -> "Check":
        return self if self.section == "live" else self._replace(section=f"{self.local().section}_on_s3")


def local_section(section: str) -> str:
    return section.removesuffix("_on_s3")
