"""Put drafts to the solver: keep the fair ones, repair near misses, count the rest."""

from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np

import solver
from generator.cells import filled_neighbours, nearly_equal, to_rows
from generator.drafts import Draft, Plan, drafts, mirror_images, reaches_every_side
from generator.repair import Search
from generator.screening import is_featureless

LEAST_MATCH = 0.6
GOOD_MATCH = 0.86
KEPT_A_BATCH = 2
REPAIRS_A_BATCH = 2
BREADTH, BEAM = 10, 2
SEARCH_SECONDS = 1.0
MOST_UNDECIDED = 3


class Prover:
    def __init__(self) -> None:
        self.fair: list[Draft] = []
        self.guessing: list[Draft] = []
        self.dropped: Counter[str] = Counter()
        self._seen: set[tuple[str, ...]] = set()

    def carry_out(self, plan: Plan) -> None:
        batch = drafts(plan)
        kept = self._take(batch, REPAIRS_A_BATCH)
        wanted = max(GOOD_MATCH, batch[0].match - 0.03) if batch else GOOD_MATCH
        blob = bool(batch) and all(is_featureless(draft.shape) for draft in batch)
        if plan.insist and not blob and all(draft.match < wanted for draft in kept):
            wider = drafts(replace(plan, placements=4 * plan.placements), skip=plan.placements)
            kept += self._take(wider, REPAIRS_A_BATCH * (1 if kept else 3))
        self.fair += kept

    def _take(self, batch: list[Draft], repairs: int) -> list[Draft]:
        """Work down a batch, best first, until it has given enough fair grids."""
        kept: list[Draft] = []
        unfair: list[Draft] = []
        for draft in batch:
            if len(kept) >= KEPT_A_BATCH:
                self.dropped["outranked"] += 1
            elif fault := self._fault(draft, kept):
                self.dropped[fault] += 1
            elif solver.is_fair(to_rows(draft.cells)):
                kept.append(draft)
            else:
                unfair.append(draft)
        for index, draft in enumerate(unfair):
            to_beat = max((other.match for other in kept), default=0) + 0.01
            mended = _repaired(draft) if index < repairs and draft.match > to_beat else None
            if mended and not self._fault(mended, kept):
                kept.append(mended)
            self._classify(draft)
        return kept

    def _fault(self, draft: Draft, kept: list[Draft]) -> str | None:
        rows = tuple(to_rows(draft.cells))
        if rows in self._seen or any(nearly_equal(draft.cells, other.cells) for other in kept):
            return "duplicate"
        if is_featureless(draft.shape) or (draft.margin and is_featureless(draft.cells)):
            return "featureless"
        if draft.match < LEAST_MATCH:
            return "poor likeness"
        self._seen.add(rows)
        return None

    def _classify(self, draft: Draft) -> None:
        if self.dropped["undecided"] >= MOST_UNDECIDED:
            self.dropped["undecided"] += 1
            return
        verdict = solver.check_grid(to_rows(draft.cells), time_limit=SEARCH_SECONDS)
        if verdict.solutions == "one":
            self.guessing.append(draft)
        else:
            self.dropped["several solutions" if verdict.solutions == "many" else "undecided"] += 1


def _repaired(draft: Draft) -> Draft | None:
    """The best fair grid among those the fewest flips away. Mirrored cells flip together."""
    margin = draft.margin
    twins = partial(mirror_images, shape=draft.cells.shape, mirrored=draft.mirrored)
    neighbours = filled_neighbours(draft.shape)
    lonely = neighbours == np.where(draft.shape, 4, 0)  # flipping these makes a speck or a pinhole
    cost = np.pad(draft.certainty + lonely, margin, constant_values=np.inf)
    for edits in Search(draft.cells, cost, BREADTH, BEAM, twins=twins).rounds():
        mended = [
            draft.flipped(tuple((row - margin, column - margin) for row, column in edit))
            for edit in edits
        ]
        if whole := [each for each in mended if reaches_every_side(each.shape)]:
            return max(whole, key=lambda each: each.match)
    return None
