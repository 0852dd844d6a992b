"""When a stored event happened, as exactly as its text says."""

from graph.search import Origin, Statement
from kb.language.text.dates import Days, resolve
from kb.language.text.times import read_time


def report_days(report: Origin) -> Days | None:
    return Days.around(report.date, report.precision) if report.date else None


def event_days(statement: Statement) -> Days | None:
    """A week or a season is stored by its first day, and gets its last from the phrase."""
    if not statement.date:
        return None
    named = (days_named(each.mention, statement) for each in statement.filling("time"))
    return next(filter(None, named), Days.around(statement.date, statement.precision))


def days_named(phrase: str, statement: Statement) -> Days | None:
    """The days of `phrase`, if it is what gave the event its date."""
    time, written = read_time(phrase), statement.passage.report.date
    readings = (resolve(time, written, ahead) for ahead in (False, True) if statement.dated)
    return next((days for days in readings if days and days.first == statement.date), None)
