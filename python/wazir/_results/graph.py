"""The move graph, and its way to networkx and SciPy."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Unpack

from .. import _native
from .._extras import require
from .._native import Square
from .._options import Options, job
from .asked import Asked
from .squares import Source

if TYPE_CHECKING:
    import networkx
    import scipy.sparse


class GraphSummary(NamedTuple):
    """The main numbers of a move graph. The diameter is `None` unless each square reaches every other."""

    squares: int
    moves: int
    components: int
    diameter: int | None

    def __str__(self) -> str:
        return "\n".join(f"{name}: {str(value).lower()}" for name, value in self._asdict().items())


class MoveGraph(Asked):
    """The directed graph with a vertex for each square and an edge for each move.

    An occupied square has no moves. It iterates over its moves, as pairs of squares.

    >>> graph = wazir.Board(3, 2).graph("knight")
    >>> [f"{start}-{to}" for start, to in graph]
    ['a1-c2', 'a2-c1', 'c1-a2', 'c2-a1']
    """

    __slots__ = ("_graph", "_source")

    def __init__(self, source: Source) -> None:
        self._graph = _native.Graph(source.mover())
        self._source = source
        self._question = (source.board, "graph", (source.piece,), {})

    def summary(self, **options: Unpack[Options]) -> GraphSummary:
        """Its numbers of squares, moves and components, and its diameter.

        >>> wazir.Board(8, 8).graph("knight").summary()
        GraphSummary(squares=64, moves=336, components=1, diameter=6)
        """
        return GraphSummary(*self._source.query(summary=True).run(job(options)))

    def squares(self, **options: Unpack[Options]) -> list[Square]:
        """Its vertices, by column and then row. This is the order of the matrix's rows and columns."""
        squares = self._graph.squares(job(options))
        return squares.slice(0, len(squares))

    def export(self, format: Literal["dot", "graphml", "dimacs", "csv", "json"], **options: Unpack[Options]) -> str:
        """The text of a file for other programs.

        >>> wazir.Board(2, 1).graph("wazir").export("csv").split()
        ['source,target', 'a1,b1', 'b1,a1']
        """
        return self._graph.export(format, job(options)).decode()

    def to_networkx(self, **options: Unpack[Options]) -> networkx.DiGraph[str]:
        """A `networkx.DiGraph` whose nodes are the squares as text, each with `column`, `row` and `pos`.

        The cells of a box and the vertices of a graph have none of the three.

        >>> import networkx
        >>> networkx.shortest_path_length(wazir.Board(8, 8).graph("knight").to_networkx(), "a1", "h8")
        6
        """
        require("networkx", "to_networkx")
        import networkx

        moves = self._index_pairs(options)
        squares = self.squares(**options)
        names = [str(square) for square in squares]
        graph: networkx.DiGraph[str] = networkx.DiGraph()
        is_flat = self._source.board._position.sides() is None
        for name, square in zip(names, squares, strict=True):
            place = {"column": square.column, "row": square.row, "pos": (square.column, square.row)}
            graph.add_node(name, **(place if is_flat else {}))
        graph.add_edges_from((names[start], names[to]) for start, to in moves)
        return graph

    def to_scipy(self, **options: Unpack[Options]) -> scipy.sparse.csr_array[Any, Any]:
        """The adjacency matrix: `[i, j]` is 1 if there is a move from `squares()[i]` to `squares()[j]`.

        >>> matrix = wazir.Board(8, 8).graph("knight").to_scipy()
        >>> matrix.shape, matrix.nnz
        ((64, 64), 336)
        """
        require("scipy", "to_scipy")
        import numpy as np
        import scipy.sparse

        moves = np.frombuffer(self._graph.moves(job(options)), dtype=np.int32).reshape(-1, 2)
        size = len(self._graph.squares(job(options)))
        ones = np.ones(len(moves), dtype=np.int64)
        return scipy.sparse.csr_array((ones, (moves[:, 0], moves[:, 1])), shape=(size, size))

    def _index_pairs(self, options: Options) -> Iterator[tuple[int, int]]:
        """Each move as the indices of its two squares in `squares`."""
        indices = memoryview(self._graph.moves(job(options))).cast("i")
        return zip(indices[::2], indices[1::2], strict=True)

    def _picture(self) -> _native.Picture:
        return self._source.query().picture(None)

    def __iter__(self) -> Iterator[tuple[Square, Square]]:
        moves = self._index_pairs({})
        squares = self.squares()
        return ((squares[start], squares[to]) for start, to in moves)

    def _key(self) -> tuple[object, _native.Piece]:
        return self._source.board, _native.Piece(self._source.piece)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, MoveGraph) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<MoveGraph of the {self._source.piece} on {self._source.board!r}>"
