"""An archive's pictures are decoded as any upload is, and count against the same quota."""

import io
from typing import Any

from resolution.archive import values
from rpgtools.campaigns.models import Picture
from rpgtools.campaigns.pictures import preparing, store

TABLE = Picture._meta.label_lower


class Pictures:
    def __init__(self, count: int) -> None:
        self.count, self.size = count, 0

    def complete(self, row: dict[str, Any]) -> None:
        """Fill in the row's thumbnail and measures. A picture that we wrote keeps its bytes."""
        store.check_campaign_holds(self.count, self.size)
        crop = Picture(zoom=row.get("zoom"), across=row["across"], down=row["down"]).crop
        try:
            picture = preparing.prepare(io.BytesIO(row["data"]), crop=crop)
        except preparing.BadPicture as refusal:
            raise values.fault(TABLE, row["id"], f"data: {refusal}") from None
        self.size += picture.size
        store.check_campaign_holds(self.count, self.size)
        for column in ("width", "height", "size", "thumbnail", "data"):
            row[column] = getattr(picture, column)
