"""What every file format is read into before it is cut into sentences."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.documents.inked import Inked
from assistant.paper import Box

BlockKind = Literal["heading", "prose", "item", "caption", "note", "table", "margin"]


@dataclass
class Block:
    kind: BlockKind
    text: Inked = field(default_factory=Inked)
    grid: list[list[Inked]] = field(default_factory=list)
    """A table's cells, by row. A heading that spans columns is repeated in each."""
    head_rows: int = 0
    indented: list[bool] = field(default_factory=list)
    """For each row of a table, whether its label is set in under another."""
    box: Box = Box(1, 0, 0, 0, 0)  # noqa: RUF009 - a tuple
    size: float = 0
    """The type size. Of two headings, the larger is the higher."""
    font: str = ""

    def same_face(self, other: "Block") -> bool:
        return self.font == other.font and abs(self.size - other.size) < 0.45
