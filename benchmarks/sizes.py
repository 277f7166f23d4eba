from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    rolls: int
    loads: int  # of each page
    few_entries: int
    many_entries: int
    tables: int
    rolls_a_second: int
    crowd_seconds: int
    archive_entries: int  # against a tenth as many

    def __str__(self) -> str:
        return (
            f"{self.rolls} rolls; {self.loads} loads of each page; logs of {self.few_entries:,} "
            f"and {self.many_entries:,} entries; {self.tables} tables at {self.rolls_a_second} "
            f"rolls a second for {self.crowd_seconds} s; archives of "
            f"{self.archive_entries // 10:,} and {self.archive_entries:,} entries"
        )


FULL = Sizes(400, 60, 1_000, 100_000, 300, 20, 60, 100_000)
QUICK = Sizes(100, 9, 1_000, 100_000, 40, 20, 4, 4_000)
