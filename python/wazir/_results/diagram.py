"""Pictures of boards, pieces and answers."""

from __future__ import annotations

import errno
import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal

from .. import _native
from .._errors import GaveUpError, InputError


class Diagram:
    """A picture, from the `diagram` method of a board, a piece or an answer. It prints as text.

    >>> diagram = wazir.Board(4, 3).moves("knight", "a1").diagram(theme="dark")
    >>> diagram.svg().startswith("<svg"), diagram.png()[1:4]
    (True, b'PNG')
    """

    __slots__ = ("_picture",)

    def __init__(self, picture: _native.Picture) -> None:
        self._picture = picture

    def svg(self) -> str:
        """The SVG document. Past 65,536 squares in view it raises `LimitError`: use `png`."""
        return self._picture.svg()

    def png(self) -> bytes:
        """The PNG file. A very large board gets a pixel for each square."""
        return self._picture.png()

    def pdf(self) -> bytes:
        """A vector PDF of the picture's own size. `wazir.pdf` puts pictures on paper."""
        return self._picture.pdf()

    def text(self) -> str:
        """The picture in characters."""
        return self._picture.text()

    def dot(self) -> str:
        """On a graph, which has no other picture: the DOT text, with the answer marked, for Graphviz to draw."""
        return self._picture.dot()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file whose name ends in `.svg`, `.png`, `.pdf`, `.dot` or `.txt`.

        A read-only file is never replaced.
        """
        match os.path.splitext(path)[1].lower():
            case ".svg":
                content = self.svg().encode()
            case ".png":
                content = self.png()
            case ".pdf":
                content = self.pdf()
            case ".dot" | ".gv":
                content = self.dot().encode()
            case ".txt":
                content = self.text().encode()
            case _:
                endings = ".svg, .png, .pdf, .dot or .txt"
                raise InputError(f"cannot tell the format of {os.fspath(path)!r}: end its name in {endings}")
        # The system would let the administrator write to it, and many notebooks run as that user.
        if os.path.isfile(path) and not os.stat(path).st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))
        with open(path, "wb") as file:
            file.write(content)

    def __str__(self) -> str:
        return self.text().rstrip("\n")

    def __repr__(self) -> str:
        return "<Diagram>"

    # A notebook asks for every form, and takes `None` to mean that there is no such form.
    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except (InputError, GaveUpError):
            return None

    def _repr_png_(self) -> bytes | None:
        try:
            return self.png() if self._repr_svg_() is None else None
        except (InputError, GaveUpError):
            return None


class Drawable(ABC):
    """A value that has a picture, which a notebook shows."""

    __slots__ = ()

    @abstractmethod
    def _picture(self) -> _native.Picture: ...

    def diagram(
        self,
        *,
        theme: Literal["light", "dark", "print"] = "light",
        animate: bool = False,
        caption: str = "",
        hide_answer: bool = False,
        legend: bool = True,
    ) -> Diagram:
        """Its picture, or with `hide_answer` that of its question alone.

        `caption` stands above the board. With `animate`, the SVG of a tour draws itself move by move.
        """
        return Diagram(self._picture().styled(str(theme), bool(animate), caption, bool(hide_answer), bool(legend)))

    def _repr_svg_(self) -> str | None:
        return self.diagram()._repr_svg_()

    def _repr_png_(self) -> bytes | None:
        return self.diagram()._repr_png_()


class Drawing(Drawable):
    """A board with marks, arrows and labels on it, from `Board.draw`."""

    __slots__ = ("_drawn",)

    def __init__(self, picture: _native.Picture) -> None:
        self._drawn = picture

    def _picture(self) -> _native.Picture:
        return self._drawn

    def __str__(self) -> str:
        return str(self.diagram())

    def __repr__(self) -> str:
        return "<Drawing>"


def pdf(
    diagrams: Iterable[Diagram | Drawable],
    *,
    per_page: int = 6,
    paper: Literal["a4", "letter"] = "a4",
    caption: str = "{}. {title}",
) -> bytes:
    """A vector PDF that holds the pictures in rows, with boards of equal size.

    A picture without a caption of its own gets `caption`. In either, `{}` stands for the picture's number and `{title}`
    for its answer or question in a sentence.

    >>> answers = [wazir.Board(8, 8).moves("knight", square) for square in ["a1", "c2", "d5"]]
    >>> wazir.pdf((answer.diagram(hide_answer=True, theme="print") for answer in answers), paper="letter")[:4]
    b'%PDF'
    """
    drawn = [diagram.diagram() if isinstance(diagram, Drawable) else diagram for diagram in diagrams]
    if not all(isinstance(diagram, Diagram) for diagram in drawn):
        raise TypeError("a PDF holds diagrams, and boards, pieces and answers that have one")
    return _native.Picture.pages([diagram._picture for diagram in drawn], paper, per_page, caption)
