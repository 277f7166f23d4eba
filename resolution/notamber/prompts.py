"""Questions to start the GM on a twist. They are ours, and no part of the rules."""

from random import Random

SHOWN = 3
PROMPTS = {
    2: (
        "Who is so impressed that they change sides?",
        "What do they learn that somebody badly wanted hidden?",
        "Which obstacle, still ahead of them, is now gone?",
        "Who powerful ends up in their debt?",
        "What falls into their hands that an enemy needs?",
        "Which way in, or out, does nobody else know of?",
    ),
    1: (
        "What do they overhear along the way?",
        "Who takes a liking to them?",
        "What useful thing has been left lying about?",
        "What do they do with the time that they saved?",
        "Whose weak spot do they notice?",
        "What will be easier the next time?",
    ),
    -1: (
        "Who saw them, and will remember?",
        "What gets dropped, dented or used up?",
        "What moves on while this takes too long?",
        "Whose pride have they bruised?",
        "What trace do they leave behind?",
        "What small favour do they now owe?",
    ),
    -2: (
        "Who arrives at the worst possible moment?",
        "What do they lose that they were counting on?",
        "Who gets hurt, and how badly?",
        "Which enemy now knows just where they are?",
        "What has been set going that will be hard to stop?",
        "Which way back has just closed?",
    ),
}


def prompts(total: int, twist_uid: str) -> list[str]:
    """A few for this result: the same each time for one twist, and others for the next."""
    return Random(twist_uid).sample(PROMPTS[total], SHOWN)
