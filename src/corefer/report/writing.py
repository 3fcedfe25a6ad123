"""Writing tables in a style. Users' text stays text in each."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.text import Text

from corefer.exceptions import check_choice
from corefer.formats.spreadsheets import as_text
from corefer.report import terminal
from corefer.report.tables import Cell, Figure, Section, Table, TableStyle
from corefer.report.terminal import plain

# An underscore within a word is no emphasis, and chain labels are full of them.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~&$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=\d)[.)](?= )")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after \\ or a rule, they would be its argument
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "–": "--",
        "³": r"$^3$",
        "†": r"$^\dagger$",
        "‡": r"$^\ddagger$",
        "κ": r"$\kappa$",
        "±": r"$\pm$",
        "×": r"$\times$",
    }
)


def show_tables(tables: Iterable[Table], style: TableStyle = "text") -> Iterator[RenderableType]:
    """What a command prints. For CSV, give one table."""
    if style != "text":
        yield Text(write_tables(tables, style).removesuffix("\n"))
        return
    for number, table in enumerate(tables):
        if number:
            yield ""
        if table.title:
            yield plain(table.title, "bold")
        yield _spanning(table) if table.groups else _wrapping(table)
        yield from (plain(note, "dim") for note in table.notes)


def write_tables(tables: Iterable[Table], style: TableStyle) -> str:
    check_choice("table", style, TableStyle)
    if style == "text":
        console = Console(file=(text := io.StringIO()), width=10_000, color_system=None)
        for part in show_tables(tables):
            console.print(part)
        return re.sub(r"(?m) +$", "", text.getvalue())
    lines_of = {"markdown": _markdown, "latex": _latex, "csv": _csv}[style]
    return "\n".join("".join(f"{line}\n" for line in lines_of(table)) for table in tables)


def _line(cell: Cell) -> str:
    return plain(str(cell)).plain


def _is_bold(cell: Cell) -> bool:
    return isinstance(cell, Figure) and cell.is_bold


def _indent(table: Table) -> str:
    return "  " * any(isinstance(row, Section) for row in table.rows)


def _wrapping(table: Table) -> RenderableType:
    headings = list(map(_line, table.headings))
    result = terminal.table(headings[: table.labels], headings[table.labels :])
    indent = ""
    for row in table.rows:
        if isinstance(row, Section):
            result.add_row(plain(row.title), style="bold")
            indent = "  "
        else:
            result.add_row(plain(f"{indent}{row[0]}"), *(plain(str(cell)) for cell in row[1:]))
    return result


def _spanning(table: Table) -> Text:
    """Laid out here, since a Rich table has no heading that spans columns."""
    indent = _indent(table)

    def texts(row: Sequence[Cell]) -> list[str]:
        return [indent + _line(row[0]), *map(_line, row[1:])]

    body = [texts(row) for row in (table.headings, *table.rows) if not isinstance(row, Section)]
    widths = [max(map(cell_len, column)) + 1 for column in zip(*body, strict=True)]
    above = ""
    for group, columns in table.spans:
        heading = _line(group)
        widths[columns[0]] += columns[0] >= table.labels
        widths[columns[0]] += max(0, cell_len(heading) + 2 - sum(widths[n] for n in columns))
        above += " " * (sum(widths[n] for n in columns) - cell_len(heading)) + heading

    def line(row: Sequence[Cell]) -> Text:
        result = Text()
        for n, (cell, text, width) in enumerate(zip(row, texts(row), widths, strict=True)):
            pad, styled = " " * (width - cell_len(text)), (text, "bold" * _is_bold(cell))
            result += Text.assemble(*((styled, pad) if n < table.labels else (pad, styled)))
        result.rstrip()
        return result

    lines = [Text(above.rstrip(), "bold"), Text(line(table.headings).plain, "bold")]
    lines += (plain(r.title) if isinstance(r, Section) else line(r) for r in table.rows)
    return Text("\n").join(lines)


def _markdown(table: Table) -> Iterator[str]:
    def text(cell: Cell) -> str:
        line = _line(cell).strip()
        if not isinstance(cell, Figure):
            return _MARKDOWN.sub(r"\\\g<0>", line)
        digits = line.removeprefix(cell.mark)
        return cell.mark.replace("*", r"\*") + (f"**{digits}**" if cell.is_bold else digits)

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    count = len(table.headings)
    if table.title:
        yield from (f"**{text(table.title)}**", "")
    yield line(map(text, table.full_headings))
    yield line("---" if n < table.labels else "---:" for n in range(count))
    for row in table.rows:
        if isinstance(row, Section):
            yield line([f"**{text(row.title)}**", *[""] * (count - 1)])
        else:
            yield line(map(text, row))
    for note in table.notes:
        yield from ("", text(note))


def _latex(table: Table) -> Iterator[str]:
    """A bare tabular, for the user's own float and caption."""

    def text(cell: Cell) -> str:
        if not isinstance(cell, Figure):
            return _line(cell).translate(_LATEX)
        mark = "$^*$" if cell.mark == "*" else cell.mark.translate(_LATEX)
        digits = _line(cell).removeprefix(cell.mark).translate(_LATEX)
        return mark + (rf"\textbf{{{digits}}}" if cell.is_bold else digits)

    def line(cells: Iterable[str]) -> str:
        return " & ".join(cells) + r" \\"

    count = len(table.headings)
    yield r"% Needs \usepackage{booktabs}."
    yield from (f"% {_line(comment)}" for comment in (table.title, *table.notes) if comment)
    yield rf"\begin{{tabular}}{{{'l' * table.labels}{'r' * (count - table.labels)}}}"
    yield r"\toprule"
    if table.groups:
        yield line(rf"\multicolumn{{{len(c)}}}{{c}}{{{text(g)}}}" for g, c in table.spans)
        yield " ".join(rf"\cmidrule(lr){{{c.start + 1}-{c.stop}}}" for g, c in table.spans if g)
    yield line(map(text, table.headings))
    yield r"\midrule"
    for row in table.rows:
        if isinstance(row, Section):
            yield line([rf"\multicolumn{{{count}}}{{l}}{{\textbf{{{text(row.title)}}}}}"])
        else:
            yield line(map(text, row))
    yield from (r"\bottomrule", r"\end{tabular}")


def _csv(table: Table) -> Iterator[str]:
    """Sections become a first column. There is no place for a title or notes."""

    def value(cell: Cell) -> object:
        return cell.value if isinstance(cell, Figure) else as_text(cell)

    def line(cells: Iterable[Cell]) -> str:
        csv.writer(text := io.StringIO(), lineterminator="").writerow(map(value, cells))
        return text.getvalue()

    section = [""] if _indent(table) else []
    yield line([*["section"] * len(section), *table.full_headings])
    for row in table.rows:
        if isinstance(row, Section):
            section = [row.title]
        else:
            yield line([*section, *row])
