"""The works that lessons cite, from `references.toml`."""

from dataclasses import dataclass, field
from pathlib import Path

from heldout.site.lessons.settings import Settings


@dataclass
class Reference:
    key: str
    short: str  # the words for a link to it
    full: str  # Markdown
    cited_in: list[int] = field(default_factory=list)  # lessons' numbers

    def cite(self, lesson: int) -> tuple[str, str]:
        """Note the citation, and give its address and words."""
        if lesson not in self.cited_in:
            self.cited_in.append(lesson)
        return f"references.html#{self.key}", self.short


def read_references(path: Path) -> dict[str, Reference]:
    if not path.exists():
        return {}
    settings = Settings(path)
    for key, work in settings.values.items():
        settings.check(work, settings.place(key), {"short": str, "full": str}, {})
    return {key: Reference(key, **work) for key, work in settings.values.items()}
