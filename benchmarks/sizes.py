from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Sizes:
    rolls: int
    rounds: int  # of five attacks
    fighting_tables: tuple[int, ...]  # tried in turn
    fight_seconds: int
    loads: int  # of each page
    few_entries: int
    many_entries: int
    tables: int
    rolls_a_second: int
    crowd_seconds: int
    archive_entries: int  # against a tenth as many
    exports: int  # of each archive
    long_work: bool  # the larger is also imported, exported and deleted beside another table

    def __str__(self) -> str:
        return (
            f"{self.rolls} rolls; {self.rounds} rounds; up to {self.fighting_tables[-1]} tables "
            f"fighting for {self.fight_seconds} s; "
            f"{self.loads} loads of each page; logs of {self.few_entries:,} "
            f"and {self.many_entries:,} entries; {self.tables} tables at {self.rolls_a_second} "
            f"rolls a second for {self.crowd_seconds} s; archives of "
            f"{self.archive_entries // 10:,} and {self.archive_entries:,} entries"
        )


FULL = Sizes(
    rolls=400,
    rounds=12,
    fighting_tables=(40, 80, 120),
    fight_seconds=60,
    loads=60,
    few_entries=1_000,
    many_entries=100_000,
    tables=300,
    rolls_a_second=20,
    crowd_seconds=60,
    archive_entries=100_000,
    exports=5,
    long_work=True,
)
QUICK = replace(
    FULL,
    rolls=40,
    rounds=1,
    fighting_tables=(2,),
    fight_seconds=2,
    loads=5,
    many_entries=10_000,
    tables=5,
    crowd_seconds=2,
    archive_entries=1_000,
    exports=1,
    long_work=False,
)
