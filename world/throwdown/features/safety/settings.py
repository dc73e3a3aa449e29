"""The owner's limits on what the safety tools keep."""

from typing import ClassVar

import attrs

from throwdown.engine import Count


@attrs.frozen
class SafetyLimits:
    SECTION: ClassVar[str] = "community"
    blocks: Count
    report_lines: Count
    profile_characters: Count
