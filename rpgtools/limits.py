"""Sizes that the site refuses beyond. All are well above real use."""

NAME = 60  # characters in any name or label
LINE = 200  # a concept, a title, a goal
MESSAGE = 2_000  # what the GM tells with a result
POST = 20_000
EDITS = 100  # of one post
FREE_DICE = 100  # in one /roll
NOTES = 20_000
NPC_NOTES = 50_000  # room for the two boxes that an NPC had in release 0.1.0
DESCRIPTION = 1_000
QUESTIONS = 5  # that a campaign asks about each PC
ANSWERS = 50  # by one seat about one character, counting those to questions since changed
SEATS = 50  # active in one campaign
CHARACTERS = 500  # in one campaign, or kept by one person outside any
CAST_LINES = 40_000  # on all of a campaign's sheets: see `SheetSystem.lines_of`
LINES_AT_ONCE = 4_000  # on the sheets that one action copies or awards to
HISTORY_ALONE = 1_000_000  # characters in the versions of a sheet that is in no campaign
STATUSES = 20  # on one character
MOVES = 12  # that are saved under a name for one character
NPCS_AT_ONCE = 20
NPCS_CHOSEN = 100  # that one action on the cast's page deals with
NPC_TAGS, NPC_TAG = 12, 30  # tags on one NPC, and characters in each
PREPARED_SCENES = 200  # in one campaign, played or not
PREPARED_CAST = 50  # NPCs in one of them
CONTESTANTS = 12
OPEN_CONTESTS = 20  # attempts and challenges that one player has waiting
SIDE_SCENES_OF_PLAYER = 20  # open ones that a player may be in, and still open another

PAGE = 50_000  # characters in a notebook page's text, and again in its GM-only section
PAGE_TAGS = 500  # characters in all of a page's tags
PAGES, PAGES_OF_PLAYER = 2_000, 200  # the GMs' and each player's, counting deleted ones
PAGE_PICTURES = 20  # on a page, and again in its GM-only section
PAGE_VERSIONS, PAGE_HISTORY = 50, 500_000  # kept of one section, and the characters in them
OLD_NAMES = 30  # of a page or a character, by which links still find it
HANDOUT = 6_000  # characters of a page that go into the log when it is shown
SEARCHED = 2_000_000  # characters of notes that one search reads, and again of prepared scenes

FILES_AT_ONCE = 100  # in one request, where each is an open file
NOTEBOOK_UPLOAD, NOTEBOOK_UNPACKED = 100_000_000, 400_000_000  # bytes in one import of Markdown
NOTEBOOK_FILES = 10_000  # in its zips
NOTE_FILE = 500_000  # bytes in one of them: room for both sections of a page, in any script
FRONT_MATTER = 5_000  # characters
NOTEBOOK_IMPORTS = 2  # that one worker runs at once

PICTURE_FILE = 25_000_000  # bytes, as it is sent
PICTURE_PIXELS = 60_000_000
PICTURE_FILE_SIDE = 65_535  # pixels
PICTURE, PICTURE_SIDE = 600_000, 2_048  # bytes and pixels, as it is kept
THUMBNAIL, THUMBNAIL_SIDE = 40_000, 320
PORTRAIT_SIDE = 1_280
PICTURES = 2_000  # in one campaign; the host sets the room that they may take
PICTURES_ALONE = 10_000_000  # bytes, for one person's characters that are in no campaign
