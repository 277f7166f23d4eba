"""Recomputes the dice in an archive. It needs no database."""

from collections import Counter
from dataclasses import dataclass, field
from typing import IO

from resolution.archive import reader, values
from resolution.archive.progress import Report, silently
from resolution.dice.check import Finding, check, seed_holds

FAULTS_NAMED = 50


@dataclass
class Findings:
    rolls: Counter[Finding] = field(default_factory=Counter)
    hashes: list[str] = field(default_factory=list)  # of the disclosed seeds
    faults: list[str] = field(default_factory=list)  # the first few


def verify(file: IO[bytes], report: Report = silently) -> Findings:
    tables, found = reader.read(file, report).tables, Findings()
    seeds: dict[str, str] = {}
    for seed in reader.table(tables, "resolution.seed"):
        value, hashed = seed.get("value"), seed.get("hash")
        if not isinstance(value, str) or not isinstance(hashed, str):
            raise values.fault("resolution.seed", seed["id"], "its value and hash must be text.")
        seeds[hashed] = value or seeds.get(hashed, "")
        if value and seed_holds(value, hashed):
            found.hashes.append(hashed)
        elif value:
            found.faults.append(f"Seed {seed['id']!s:.20} does not match its hash.")

    parts = reader.table(tables, "campaigns.part")
    for number, part in enumerate(parts):
        if not isinstance(data := part.get("data"), dict):
            raise values.fault("campaigns.part", part["id"], "data: an object in { } is needed.")
        if "dice" not in data:
            continue
        finding = check(values.dice(data["dice"]), seeds)
        # A part with false names has a twin with the same dice, which is the one that counts.
        if part.get("reach") != "players" or finding == Finding.ALTERED:
            found.rolls[finding] += 1
        if finding == Finding.ALTERED and len(found.faults) < FAULTS_NAMED:
            found.faults.append(
                f"Entry {part.get('entry')!s:.20}, part {part['id']!s:.20}: "
                "these are not the dice that its seed gives."
            )
        report("Recomputing", number / len(parts))
    return found
