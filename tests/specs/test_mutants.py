import random

import mutants
import pytest


def test_every_kind_of_change_is_generated():
    described = {description for _, _, description in mutants.all_mutants()}
    assert {
        "merge: (i, i + 1) → (i + 3)",
        "merge: (i + 1, i) → (i + 2)",
        "split twos: (2, 2) → (3, 1)",
        "switch: (i, j) → (j, i) when j ≤ i",
        "split: dropped",
    } <= described


@pytest.mark.slow
def test_a_seeded_sample_of_mutants_is_caught():
    everything = mutants.all_mutants()
    # This one keeps the value, so it gets past the first claim.
    subtle = [m for m in everything if m[2] == "split twos: (2, 2) → (3, 1)"]
    outcomes = dict(mutants.fates([*subtle, *random.Random(2508).sample(everything, 3)], processes=1))
    fates = [fate for fate, _ in outcomes.values()]
    assert mutants.SURVIVED not in fates and fates.count(mutants.CAUGHT) >= 2, outcomes
    assert outcomes[subtle[0]] == (mutants.CAUGHT, "ordered/monovariant-decreases is refuted")
