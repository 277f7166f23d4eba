"""`rpgtools`, taking its dice from the file dice.json in the data folder while that has any."""

import json

from resolution.dice import derive
from rpgtools.ops import cli, datadir

fair = derive.faces_for


def scripted(*arguments):
    file = datadir.location() / "dice.json"
    throws = json.loads(file.read_text()) if file.exists() else []
    if not throws:
        return fair(*arguments)
    file.write_text(json.dumps(throws[1:]))
    return tuple(throws[0])


if __name__ == "__main__":
    derive.faces_for = scripted
    cli.main()
