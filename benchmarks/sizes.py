from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    rolls: int
    rounds: int  # of five attacks
    fighting_tables: tuple[int, ...]  # tried in turn
    loads: int  # of each page
    few_entries: int
    many_entries: int
    tables: int
    rolls_a_second: int
    crowd_seconds: int  # for which many tables roll, and then fight
    thorough: bool  # every system and filter, and the archives

    def __str__(self) -> str:
        return (
            f"{self.rolls} rolls; {self.rounds * 5} attacks; {self.loads} loads of each page; "
            f"logs of {self.few_entries:,} and {self.many_entries:,} entries; {self.tables} tables "
            f"at {self.rolls_a_second} rolls a second, and up to {self.fighting_tables[-1]} "
            f"fighting, for {self.crowd_seconds} s"
        )


FULL = Sizes(
    rolls=400,
    rounds=12,
    fighting_tables=(20, 40, 60, 80, 120),
    loads=30,
    few_entries=1_000,
    many_entries=100_000,
    tables=300,
    rolls_a_second=20,
    crowd_seconds=60,
    thorough=True,
)
QUICK = Sizes(
    rolls=40,
    rounds=1,
    fighting_tables=(1,),
    loads=5,
    few_entries=1_000,
    many_entries=10_000,
    tables=5,
    rolls_a_second=10,
    crowd_seconds=2,
    thorough=False,
)
