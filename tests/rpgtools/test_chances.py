import pytest

from rpgtools.chances import a_chance, percentage, rounded_chance


@pytest.mark.parametrize(
    ("chance", "figure", "said"),
    [
        (0, "0%", "no chance"),
        (1e-9, "under 0.1%", "less than a 0.1% chance"),
        (0.001, "0.1%", "a 0.1% chance"),
        (0.018, "1.8%", "a 1.8% chance"),
        (0.0799999, "8.0%", "an 8.0% chance"),
        (0.111, "11.1%", "an 11.1% chance"),
        (0.185, "18.5%", "an 18.5% chance"),
        (0.529, "52.9%", "a 52.9% chance"),
        (0.868, "86.8%", "an 86.8% chance"),
        (1 - 1e-9, "over 99.9%", "more than a 99.9% chance"),
        (sum([0.1] * 9) + 0.1 - 1e-16, "100%", "no chance of failing"),
    ],
)
def test_a_chance_reads_true_before_and_after_it_is_stored(chance, figure, said):
    assert percentage(chance) == figure
    assert a_chance(rounded_chance(chance)) == said
