"""What people wrote in a calendar invitation or in the answer to one."""

_WRITTEN = ("SUMMARY", "LOCATION", "DESCRIPTION", "COMMENT")
_ENTRIES = ("VEVENT", "VTODO", "VJOURNAL")


def invitation_texts(calendar: str) -> list[str]:
    """Each entry's title, place, description and comments. What is no iCalendar stays whole."""
    from icalendar import Calendar

    from corefer.text.html import html_to_text

    try:
        calendars = Calendar.from_ical(calendar.encode(), multiple=True)  # a str may name a file
    except (ValueError, TypeError, LookupError, AttributeError):
        calendars = []
    if not calendars:
        return [calendar]
    texts: list[str] = []
    for entry in (part for whole in calendars for part in whole.walk() if part.name in _ENTRIES):
        for values in (entry.get(name, []) for name in _WRITTEN):
            texts += map(str, values if isinstance(values, list) else [values])
        if "X-ALT-DESC" in entry and not str(entry.get("DESCRIPTION", "")).strip():
            texts.append(html_to_text(str(entry["X-ALT-DESC"])))
    return list(dict.fromkeys(filter(None, map(str.strip, texts))))
