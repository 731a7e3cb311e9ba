"""Seeded trials for functions."""

import pytest

from lsq_helpers.exercises import draw_trials


def test_drawn_points_have_signs_ties_fractions_and_disorder():
    trials = [eval(trial) for trial in draw_trials(lambda sampler: sampler.draw_points())]
    x_lists = [x for x, _ in trials]
    assert all(len(x) == len(y) >= 4 for x, y in trials)
    assert sum(len(set(x)) < len(x) for x in x_lists) == len(trials) / 2
    assert any(min(x) < 0 < max(x) for x in x_lists)
    assert any(x not in (sorted(x), sorted(x, reverse=True)) for x in x_lists)
    assert any(value % 1 for x in x_lists for value in x)


def test_draw_list_refuses_more_values_than_the_range_holds():
    with pytest.raises(ValueError, match="size=50"):
        draw_trials(lambda sampler: [sampler.draw_list(50, 0, 1)])
