"""The tactical grid: its map, lines of sight and cheapest paths."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from typing import Annotated

from pydantic import AfterValidator

from tracker.model import names
from tracker.model.base import Entry, Many, one_of
from tracker.model.limits import LONGEST_SIDE
from tracker.model.memo import per_object, per_object_and_values
from tracker.model.squares import Square, apart, square_name, square_named
from tracker.model.visibility import Names, Public

CLEAR, ENTANGLING, OBSTACLE, DANGEROUS, OBSCURING, WALL = KINDS = (
    "clear",
    "entangling",
    "obstacle",
    "dangerous",
    "obscuring",
    "wall",
)
CHARACTERS = dict(zip(KINDS, ".~^!*#", strict=True))
KIND_OF = {character: kind for kind, character in CHARACTERS.items()}
LAYERS = (ENTANGLING, OBSTACLE, DANGEROUS, OBSCURING)
"""The kinds of ground that a square can have several of."""
BAND_STARTS = {"text": (1, 2, 3, 4, 8, 13), "diagram": (1, 2, 3, 6, 10, 15)}
SQUARES_A_BAND = 3
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))

SquareName = Annotated[
    str, AfterValidator(lambda name: square_name(square_named(name))), Names.NOBODY
]


def _check_map(text: str) -> str:
    rows = ["".join(row.split()) for row in text.splitlines() if row.strip()]
    if not rows or max(len(rows), len(rows[0])) > LONGEST_SIDE:
        raise ValueError(f"a map is 1 to {LONGEST_SIDE} squares each way.")
    for y, row in enumerate(rows):
        if strange := set(row) - set(KIND_OF):
            x = min(map(row.index, strange))
            key = names.listing((f"{sign} {kind}" for kind, sign in CHARACTERS.items()), "or")
            raise ValueError(f"{square_name((x, y))} holds {row[x]!a}. Use {key}.")
        if len(row) != (width := len(rows[0])):
            raise ValueError(
                f"row {y + 1} has {len(row)} squares, and row 1 has {width}. Even them."
            )
    return "".join(f"{row}\n" for row in rows)


class Grid(Entry):
    """The map of squares, and how it is measured."""

    map: Annotated[str, AfterValidator(_check_map), Names.NOBODY, Public]
    bands: Annotated[str, one_of(BAND_STARTS, "preset"), Public] = "text"
    pooled: Annotated[bool, Public] = True
    # The squares that are these too, besides what the map says.
    entangling: Annotated[Many[SquareName], Public] = ()
    obstacle: Annotated[Many[SquareName], Public] = ()
    dangerous: Annotated[Many[SquareName], Public] = ()
    obscuring: Annotated[Many[SquareName], Public] = ()

    def __hash__(self) -> int:
        return hash(self.map)

    @property
    def rows(self) -> Sequence[str]:
        return _rows(self.map)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def band_at(self, squares: int) -> int:
        return bisect_right(BAND_STARTS[self.bands], squares)

    def kind(self, square: Square) -> str | None:
        """Give a square's kind of ground, or None off the map."""
        x, y = square
        rows = self.rows
        return KIND_OF[rows[y][x]] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else None

    def kinds(self, square: Square) -> set[str | None]:
        """Give every kind of ground that a square has."""
        found = {self.kind(square)}
        if self.entangling or self.obstacle or self.dangerous or self.obscuring:
            found.update(_layers(self).get(square, ()))
        return found

    def painted(self, kind: str, squares: Collection[Square], *, added: bool) -> "Grid":
        """Give squares a kind of ground, in place of what they have or `added` to it."""
        rows = [list(row) for row in self.rows]
        layers = {layer: dict.fromkeys(getattr(self, layer)) for layer in LAYERS}
        for x, y in squares:
            if not added:
                for layer in layers.values():
                    layer.pop(square_name((x, y)), None)
            if not added or self.kind((x, y)) == CLEAR:
                rows[y][x] = CHARACTERS[kind]
            elif self.kind((x, y)) not in (kind, WALL):
                layers[kind][square_name((x, y))] = None
        text = "".join(f"{''.join(row)}\n" for row in rows)
        return self.replace(map=text, **{layer: tuple(each) for layer, each in layers.items()})

    @property
    def shown_rows(self) -> Sequence[str]:
        """The map, with the clear squares that a list gives a kind drawn as that kind."""
        rows = list(self.rows)
        for (x, y), kinds in _layers(self).items():
            if self.kind((x, y)) == CLEAR:
                rows[y] = rows[y][:x] + CHARACTERS[kinds[0]] + rows[y][x + 1 :]
        return rows

    def unfit(self, square: Square) -> str | None:
        """Say why nobody can stand there, if so."""
        if self.kind(square) is None:
            last = square_name((len(self.rows[0]) - 1, len(self.rows) - 1))
            return f"{square_name(square)} is off the map, which ends at {last}."
        return f"{square_name(square)} is a wall." if self.kind(square) == WALL else None

    def is_edge(self, square: Square) -> bool:
        """Say whether one step from a square leads off the map."""
        (x, y), (width, height) = square, self.size
        return x in (0, width - 1) or y in (0, height - 1)

    def nearest_exits(self, square: Square) -> list[Square]:
        return self.nearest(square, _exits(self))

    def floor_near(self, home: Square, taken: Collection[Square]) -> Square:
        """Find the nearest square that is no wall, and not taken unless all are."""
        for avoided in (taken, ()):
            for reach in range(max(self.size)):
                for square in _around(home, reach):
                    if square not in avoided and self.kind(square) not in (None, WALL):
                        return square
        return home

    def nearest(self, goal: Square, squares: Collection[Square]) -> list[Square]:
        """List those of some squares that are the shortest walk from a goal, if any leads there."""
        width, floor, slow = _bits(self)
        places = {y * width + x: (x, y) for x, y in sorted(squares)}
        wanted = sum(1 << at for at in places)
        # A diagonal costs two straight steps, so the wave needs only those. It takes a whole step
        # at once, as bits, which keeps a walk's work to its length and not the map's area.
        wave, delayed = 1 << goal[1] * width + goal[0], 0
        while (wave or delayed) and not wave & wanted:
            floor &= ~(wave | delayed)
            beside = (wave << 1 | wave >> 1 | wave << width | wave >> width) & floor
            wave, delayed = beside & ~slow | delayed, beside & slow
        return [square for at, square in places.items() if wave >> at & 1]


@per_object
def _exits(grid: Grid) -> list[Square]:
    """List the squares from which one can walk off the map."""
    width, height = grid.size
    squares = product(range(width), range(height))
    return [each for each in squares if grid.is_edge(each) and not grid.unfit(each)]


@lru_cache(maxsize=4096)
def band_between(preset: str, a: str | None, b: str | None) -> int:
    """Give the band between two squares, by their names. One who has none counts as at a1."""
    return bisect_right(
        BAND_STARTS[preset], apart(square_named(a or "a1"), square_named(b or "a1"))
    )


@lru_cache(maxsize=4096)
def hindrance(grid: Grid, a: Square, b: Square) -> str | None:
    """Find what stops a line between the middles of two squares."""
    murk = 0
    for beside in _crossed(a, b):
        kinds = {grid.kind(square) for square in beside}
        if kinds == {WALL}:
            return f"the wall at {square_name(beside[0])} is in the way"
        murk += len(beside) == 1 and OBSCURING in grid.kinds(beside[0])
    return "there is too much obscuring ground between" if grid.band_at(murk) > 2 else None


@lru_cache(maxsize=8)
def _rows(text: str) -> Sequence[str]:
    return tuple(text.splitlines())


@per_object
def _bits(grid: Grid) -> tuple[int, int, int]:
    """Give the bits in a row, and as a bit a square, the floor and the part that slows a step."""
    width = len(grid.rows[0]) + 1  # The line's end stands for a wall between rows.

    def bits(*kinds: str) -> int:
        digits = {ord(sign): str(int(kind in kinds)) for sign, kind in KIND_OF.items()}
        return int(grid.map.translate(digits).replace("\n", "0")[::-1], 2)

    floor, slow = bits(CLEAR, *LAYERS), bits(ENTANGLING, OBSTACLE)
    for x, y in map(square_named, (*grid.entangling, *grid.obstacle)):
        slow |= 1 << y * width + x
    return width, floor, slow


@per_object
def _layers(grid: Grid) -> dict[Square, list[str]]:
    found: dict[Square, list[str]] = {}
    for layer in LAYERS:
        for name in getattr(grid, layer):
            found.setdefault(square_named(name), []).append(layer)
    return found


def _around(centre: Square, reach: int) -> Iterator[Square]:
    for dx in range(-reach, reach + 1):
        for dy in range(-reach, reach + 1) if abs(dx) == reach else (-reach, reach):
            yield centre[0] + dx, centre[1] + dy


def _crossed(a: Square, b: Square) -> Iterator[tuple[Square, ...]]:
    """List each square between, and the two beside each corner that the line passes through."""
    (x, y), (across, down) = a, (abs(b[0] - a[0]), abs(b[1] - a[1]))
    dx, dy = (1 if b[0] > x else -1), (1 if b[1] > y else -1)
    while (x, y) != b:
        lead = (2 * abs(x - a[0]) + 1) * down - (2 * abs(y - a[1]) + 1) * across
        if lead == 0:
            yield (x + dx, y), (x, y + dy)
        x, y = x + dx * (lead <= 0), y + dy * (lead >= 0)
        if (x, y) != b:
            yield ((x, y),)


def paid(spent: int, cost: int, moves: Sequence[int]) -> int:
    """Add a step to what is spent. `moves` are where separate moves end: no step spans two."""
    for end in moves:
        if spent < end < spent + cost:
            return end + cost
    return spent + cost


class Search:
    """A search for the cheapest paths from one square, which goes only as far as it is asked."""

    def __init__(
        self,
        grid: Grid,
        start: Square,
        enemies: frozenset[Square],
        spent: int,
        moves: tuple[int, ...],
    ) -> None:
        self._grid, self._enemies, self._moves = grid, enemies, moves
        self._found: dict[Square, tuple[int, Square]] = {}
        # Among paths of one cost: the least danger, then the fewest steps.
        self._queue = [(spent, 0, 0, start, start)]

    def within(self, budget: int) -> dict[Square, int]:
        """List the squares that a budget reaches, each with what is spent by then."""
        while self._queue and self._queue[0][0] <= budget:
            self._settle()
        return {square: cost for square, (cost, _) in self._found.items() if cost <= budget}

    def path(self, goal: Square) -> list[tuple[Square, int]] | None:
        """Find each square entered, with what is spent on reaching it."""
        while self._queue and goal not in self._found and not self._grid.unfit(goal):
            self._settle()
        if goal not in self._found:
            return None
        steps = []
        while (entry := self._found[goal])[1] != goal:
            steps.append((goal, entry[0]))
            goal = entry[1]
        return steps[::-1]

    def _settle(self) -> None:
        spent, danger, steps, here, came_from = heappop(self._queue)
        if here in self._found:
            return
        self._found[here] = spent, came_from
        for there, cost, dangerous in _steps(self._grid, here, here in self._enemies):
            if there not in self._found:
                total = paid(spent, cost, self._moves)
                heappush(self._queue, (total, danger + dangerous, steps + 1, there, here))


@per_object_and_values
def _steps(grid: Grid, here: Square, held: bool) -> list[tuple[Square, int, bool]]:
    """List each square that one step reaches, with its cost and whether it is dangerous."""
    kind, (x, y) = grid.kind, here
    slowed = held or bool(grid.kinds(here) & {ENTANGLING, OBSTACLE})
    return [
        (there, 1 + bool(dx and dy) + slowed, DANGEROUS in grid.kinds(there))
        for dx, dy in STEPS
        if kind(there := (x + dx, y + dy)) not in (None, WALL)
        and not (dx and dy and kind((x + dx, y)) == kind((x, y + dy)) == WALL)
    ]


search = lru_cache(maxsize=8)(Search)


@lru_cache(maxsize=1024)
def reachable(
    grid: Grid, start: Square, enemies: frozenset[Square], spent: int, moves: tuple[int, ...]
) -> Mapping[Square, int]:
    """List the squares that some moves reach, with what is spent: the safe and the cheap first."""
    found = Search(grid, start, enemies, spent, moves[:-1]).within(moves[-1])
    best = sorted(
        found, key=lambda square: (DANGEROUS in grid.kinds(square), found[square], square)
    )
    return {square: found[square] for square in best}
