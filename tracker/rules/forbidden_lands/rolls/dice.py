"""Year Zero dice: base, skill, gear, negative and artifact."""

from collections.abc import Sequence

from tracker.effects.tally import Tally
from tracker.engine.dice import Dice, check_pool
from tracker.engine.event import Terms
from tracker.model import names
from tracker.model.base import Frozen, Term
from tracker.views.log import LogLine, arithmetic
from tracker.views.text import DOT, Line, Span, dim, joined, line, strong

SUCCESS, BANE = 6, 1
BASE, SKILL, GEAR = range(3)
"""Where each kind of d6 stands among a roll's faces."""
MOST_ON_ARTIFACT, MOST_UNRATED = 4, 30
Faces = tuple[int, ...]


def artifact_successes(face: int) -> int:
    return max(face - 4, 0) // 2


class Pool(Frozen):
    """The dice of one roll, by kind."""

    base: Tally = Tally()
    skill: Tally = Tally()
    """The skill dice, with every modifier. Below zero, they are negative dice."""
    gear: Tally = Tally()
    artifacts: tuple[int, ...] = ()
    attribute: Term | None = None
    """The attribute that a push costs. A pool without one cannot be pushed."""
    unknown: bool = False
    """The attribute is not rated, so only the table can roll."""

    @property
    def counts(self) -> tuple[int, int, int]:
        return self.base.total, self.skill.total, self.gear.total

    @property
    def size(self) -> str:
        if self.unknown:
            return "no stats"
        base, skill, gear = self.counts
        extras = ([f"−{-skill}D"] if skill < 0 else []) + [f"+d{sides}" for sides in self.artifacts]
        return f"{base + max(skill, 0) + gear}D{''.join(extras)}"

    @property
    def most(self) -> int:
        """The most successes that the table may report."""
        if self.unknown:
            return MOST_UNRATED
        return sum(map(abs, self.counts)) + MOST_ON_ARTIFACT * len(self.artifacts)

    def terms(self, needs: int = 1) -> Terms:
        return Terms(self.size, f"Needs {needs}" if needs > 1 else "")

    def explained(self) -> Line:
        base, skill, gear = self.counts
        kinds = [
            (f"{base} base" if base else "", self.base),
            (f"{skill} skill" if self.skill.parts and skill >= 0 else "", self.skill),
            (f"{gear} gear" if gear else "", self.gear),
        ]
        parts = [line(kind, dim(f" ({why})")) for kind, why in kinds if kind]
        parts += [line(f"d{sides}", dim(" (artifact)")) for sides in self.artifacts]
        negative = line(f", and {-skill} negative", dim(f" ({self.skill})")) if skill < 0 else ()
        if self.unknown:
            missing = line(strong((self.attribute or "").title()), dim(" (not on record)"))
            return line(joined(" + ", [missing, *parts]), negative)
        return line(strong(self.size), " = ", joined(" + ", parts) or "no dice", negative)

    def result(self, dice: Dice, typed: int | None) -> "Roll":
        """Take the table's successes, or with none roll the pool."""
        return self.rolled(dice) if typed is None else Roll(pool=self, successes=typed)

    def rolled(self, dice: Dice, before: "Roll | None" = None) -> "Roll":
        """Roll the pool. With `before` it is a push, which keeps successes and base or gear 1s."""
        base, skill, gear = map(abs, self.counts)
        count = check_pool(base + skill + gear)
        if not (before and before.faces):
            fell = tuple(map(dice.roll, (6,) * count + self.artifacts))
            kinds = fell[:base], fell[base : base + skill], fell[base + skill : count], fell[count:]
            return self._counted(kinds, pushed=bool(before))
        sides = [6] * base, [6] * skill, [6] * gear, self.artifacts
        faces = list[Faces]()
        for kind, sizes in enumerate(sides):
            stays = BANE if kind in (BASE, GEAR) else None
            pairs = zip(before.faces[kind], sizes, strict=True)
            faces.append(tuple(n if n >= SUCCESS or n == stays else dice.roll(d) for n, d in pairs))
        return self._counted(faces, pushed=True)

    def rerolled(self, dice: Dice, before: "Roll", count: int) -> "Roll":
        """Roll again some d6 that missed, first the 1s that a push would make costly."""
        assert before.faces
        faces = [list(kind) for kind in before.faces]
        kinds = (BASE, GEAR) if self.skill.total < 0 else (BASE, GEAR, SKILL)
        missed = [(k, n) for k in kinds for n, face in enumerate(faces[k]) if face != SUCCESS]
        missed.sort(key=lambda at: at[0] == SKILL or faces[at[0]][at[1]] != BANE)
        for kind, place in missed[:count]:
            faces[kind][place] = dice.roll(6)
        return self._counted([*map(tuple, faces)], pushed=before.pushed)

    def _counted(self, faces: Sequence[Faces], *, pushed: bool) -> "Roll":
        base, skill, gear, artifacts = faces
        sixes = (base + gear).count(SUCCESS) + sum(map(artifact_successes, artifacts))
        sixes += skill.count(SUCCESS) * (-1 if self.skill.total < 0 else 1)
        return Roll.unchecked(
            pool=self,
            successes=max(sixes, 0),
            faces=(base, skill, gear, artifacts),
            banes=base.count(BANE),
            gear_banes=gear.count(BANE),
            pushed=pushed,
        )


class Roll(Frozen):
    """A pool and how it fell."""

    pool: Pool
    successes: int
    faces: tuple[Faces, Faces, Faces, Faces] | None = None
    """The base, skill, gear and artifact dice as they fell, or None when the table rolled."""
    banes: int = 0
    gear_banes: int = 0
    pushed: bool = False

    def told(self) -> LogLine:
        successes = names.counted(self.successes, "success")
        return arithmetic(self.face_text(), dim(" → "), strong(successes))

    def face_text(self) -> Line:
        if self.faces is None:
            return line(dim("at the table"))
        negative = self.pool.skill.total < 0
        labels = ("base", "negative" if negative else "skill", "gear", "artifact")

        def face(label: str, number: int) -> Span:
            if number >= SUCCESS:
                return Span(str(number), "bad strong" if label == "negative" else "good strong")
            harms = number == BANE and label in ("base", "gear")
            return Span(str(number), "bad" if harms else "dim")

        groups = (
            line(dim(f"{label} "), joined(" ", (face(label, number) for number in faces)))
            for label, faces in zip(labels, self.faces, strict=True)
            if faces
        )
        return joined(DOT, groups) or line(dim("no dice"))
