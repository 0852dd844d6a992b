"""Users' files and folders as documents."""

import importlib
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kb.sources.content import Content, make_document, titled, within_limit
from kb.sources.inputs import InputFile, Paths, input_files
from kb.sources.layout import blocks
from kb.sources.mailboxes import opens_as_mbox, split_mbox
from kb.sources.options import ReadOptions
from kb.sources.records import file_documents, json_records, known_names
from kb.sources.streams import read_bytes, read_text, suffix_of
from kb.sources.tables import JSON_FORMATS, TABLE_FORMATS, Grid, name_cells, read_json, read_tables
from reasoning import limits
from reasoning.documents import Document, Skipped
from reasoning.errors import InputError, LimitError, MissingDataError

if TYPE_CHECKING:
    from kb.sources.mail import Attachment

Items = Iterator[Document | Skipped]

_PLAIN = ("txt", "text", "")
# Each module has a `read_content`, and is imported with its libraries only when its format is met.
_READERS = {
    **dict.fromkeys(("md", "markdown"), "markdown"),
    **dict.fromkeys(("html", "htm", "xhtml"), "web"),
    "docx": "word",
    "pdf": "pdf",
    "tml": "timeml",
}
_MAIL = ("eml", "mbox", "mbx")
_FORMATS = (*_PLAIN, *_READERS, *_MAIL, *JSON_FORMATS, *TABLE_FORMATS)


def read_files(paths: Paths, source: str | None, options: ReadOptions) -> Items:
    return (item for file in input_files(paths, source, options) for item in read_documents(file, options))


def read_prose(path: Path) -> str:
    """One file's text, a paragraph a line. Plain text is left as it is, for a reader that goes by lines."""
    texts = []
    for file in input_files(path, None, ReadOptions()):
        if file.format in _READERS:
            found = _content(file, ReadOptions()).blocks
        elif file.format == "eml":
            from kb.sources.mail import read_message

            found = read_message(read_bytes(file.path), None).content.blocks
        else:
            texts.append(read_text(file.path))
            continue
        texts += (block.text for block in found if block.kind == "prose")
    return "\n\n".join(texts)


def read_documents(file: InputFile, options: ReadOptions) -> Items:
    """What cannot be read, be it the file or a part of it, is reported as `Skipped`."""
    return _guarded(_read(file, options, 0), file, file.name)


def _guarded(items: Items, file: InputFile, location: str) -> Items:
    try:
        yield from items
    except (InputError, MissingDataError) as error:
        yield Skipped(location, str(error).replace(str(file.path), file.name))


def _read(file: InputFile, options: ReadOptions, depth: int) -> Items:
    if file.format not in _FORMATS and (options.format or not file.chosen):
        formats = ", ".join(filter(None, _FORMATS))
        raise InputError(f"kb does not read .{file.format} files. It reads {formats}; --format names one.")
    if file.format in JSON_FORMATS:
        read = partial(read_json, file.path, file.name, options.encoding)
        yield from file_documents(lambda: json_records(read(), options), file.source, options)
    elif file.format in TABLE_FORMATS:
        yield from _tables(file, options)
    elif file.format == "eml":
        yield from _alone(list(_message(read_bytes(file.path), file.name, file, options, depth)))
    elif file.format in _MAIL or (not file.format and opens_as_mbox(file.path)):
        yield from _mailbox(file, options, depth)
    else:
        blank = Document(file.source, (), location=file.name)
        yield from _alone(list(make_document(_content(file, options), blank, options)))


def _content(file: InputFile, options: ReadOptions) -> Content:
    if file.format in _READERS:
        return importlib.import_module(f"kb.sources.{_READERS[file.format]}").read_content(file.path, options)
    return titled(blocks(within_limit(read_text(file.path, options.encoding))))


def _alone(items: list[Document | Skipped]) -> Items:
    """Mark a file's only document as all of it."""
    single = sum(isinstance(item, Document) for item in items) == 1
    for item in items:
        if single and isinstance(item, Document):
            item = replace(item, whole_file=True, location=f"{item.location}:1")
        yield item


def _tables(file: InputFile, options: ReadOptions) -> Items:
    """Sheets often number their rows afresh, so an id that an earlier sheet used is put under its sheet's name."""
    known = known_names(options)
    tables = list(read_tables(file, options.encoding, known))
    if not tables:
        raise InputError("has no rows of data.")
    sheets: dict[str, str | None] = {}
    for table in tables:
        if isinstance(table, Skipped):
            yield table
            continue
        for item in _guarded(_table(table, known, file.source, options), file, table.location):
            id_ = table.sheet and isinstance(item, Document) and item.id
            if isinstance(item, Document) and id_ and sheets.setdefault(id_, table.sheet) != table.sheet:
                item = replace(item, id=f"{table.sheet}/{item.id}")
            yield item


def _table(table: Grid, known: Callable[[str], bool], source: str, options: ReadOptions) -> Items:
    return file_documents(lambda: name_cells(table.rows(), known), source, options)


def _mailbox(file: InputFile, options: ReadOptions, depth: int) -> Items:
    found = None
    for found in split_mbox(file.path, file.name):
        if isinstance(found, Skipped):
            yield found
        else:
            location, raw = found
            yield from _guarded(_message(raw, location, file, options, depth), file, location)
    if found is None:
        raise InputError("holds no message.")


def _message(raw: bytes, location: str, file: InputFile, options: ReadOptions, depth: int) -> Items:
    """A message, then each attachment as if it were a file, with an id under that of the message."""
    from kb.sources.mail import read_message

    if depth > limits.MESSAGE_NESTING:
        raise LimitError(f"messages are attached to messages more than {limits.MESSAGE_NESTING} deep.")
    message = read_message(raw, options.encoding)
    blank = Document(file.source, (), message.id, fields=message.fields, location=location)
    yield from make_document(message.content, blank, options)
    for number, attachment in enumerate(message.attachments, 1):
        for item in _attached(attachment, f"{location}/{attachment.name}", file.source, options, depth + 1):
            if isinstance(item, Document):
                has_own_id = item.id and attachment.name.endswith(".eml")
                if message.id and not has_own_id and (item.id or item.whole_file):
                    item = replace(item, id="/".join(filter(None, (message.id, str(number), item.id))))
                item = replace(item, whole_file=False, fields={"attachment": attachment.name, **item.fields})
            yield item


def _attached(attachment: "Attachment", name: str, source: str, options: ReadOptions, depth: int) -> Items:
    with tempfile.TemporaryDirectory() as folder:
        # The attachment's own name never becomes a path.
        path = Path(folder, "attachment.gz" if attachment.name.lower().endswith(".gz") else "attachment")
        path.write_bytes(attachment.content)
        file = InputFile(path, name, source, suffix_of(Path(attachment.name))[1:], chosen=False)
        yield from _guarded(_read(file, replace(options, format=None), depth), file, name)
