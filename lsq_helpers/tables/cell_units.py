"""Read cells such as 2.5 cm: move each column's unit to its label, and convert other prefixes."""

import re
from decimal import Decimal
from statistics import mode
from typing import Any

import pandas as pd

from lsq_helpers.formatting.units import UNIT_PATTERN, extract_unit, remove_unit

from .cells import is_number
from .diagnostics import emit_warning
from .dialect import HEAD_ROWS, Dialect, join_rows, split_lines, split_rows

NUMBER_AND_UNIT = re.compile(
    r"(.{0,40}?\d)(\s?)((?:[^\W\d]|[%°])(?:[^\s\d,;]|(?<=\^)\d){0,15}[23]?)"
)
PREFIX_EXPONENTS = {
    **{"p": -12, "n": -9, "μ": -6, "µ": -6, "u": -6, "m": -3, "c": -2},
    **{"": 0, "k": 3, "M": 6, "G": 9},
}
BASE_UNITS = "m s g A V N W J L l F H T Ω ohm Hz Pa eV bar mol".split()  # noqa: SIM905
# For each unit that can be converted: its base unit, and its size in that unit.
UNIT_SIZES = {
    prefix + base: (base, Decimal(10) ** exponent)
    for base in BASE_UNITS
    for prefix, exponent in PREFIX_EXPONENTS.items()
} | {"min": ("s", Decimal(60)), "h": ("s", Decimal(3600))}

type Units = dict[int, str]  # of one column, by line number


def strip_units(text: str, dialect: Dialect, header: int | None) -> tuple[str, dict[int, Units]]:
    """Return `text` without the unit after each number, and those units by column index."""
    lines = split_lines(text)
    units: dict[int, Units] = {}
    for line_number, cells in list(split_rows(lines, dialect, (header or 0) + 1)):
        pairs = list(map(split_unit, cells))
        if any(unit for _, unit in pairs) and "\n" not in "".join(cells):
            lines[line_number - 1] = join_rows([[cell for cell, _ in pairs]], dialect.separator)
            for index, (_, unit) in enumerate(pairs):
                if unit:
                    units.setdefault(index, {})[line_number] = unit
    return "".join(lines), units


def split_unit(cell: str) -> tuple[str, str]:
    """Return a number and its unit, or `cell` and "". A name such as 2θ or 1a has no unit."""
    match = NUMBER_AND_UNIT.fullmatch(cell)
    if match and is_number(match[1]):
        number, space, unit = match.groups()
        if space or unit in UNIT_SIZES or UNIT_PATTERN.fullmatch(unit):
            return number, unit
    return cell, ""


def find_mixed_units(column: pd.Series | None) -> Units:
    """Return the cells of a column such as mV, V, V, as an autoranging meter writes, or {}."""
    if column is None or column.dtype.kind != "O":
        return {}
    if not set(column.head(HEAD_ROWS).dropna()) <= UNIT_SIZES.keys():  # avoids a scan of labels
        return {}
    sizes = {UNIT_SIZES.get(cell) for cell in column.dropna().unique()}
    if len(sizes) < 2 or None in sizes or len({size[0] for size in sizes if size}) > 1:
        return {}
    return dict(zip(column.dropna().index, column.dropna(), strict=True))


def convert_units(column: pd.Series, units: Units, label: str) -> tuple[pd.Series, str, str]:
    """Return `column` in one unit, its label, and a message about an invalid cell or else ""."""
    cells: dict[Any, Any] = column.dropna().to_dict()
    units = {line: unit for line, unit in units.items() if line in cells}
    if not units:
        return column, label, ""
    name, header_unit, target = remove_unit(label), extract_unit(label), mode(units.values())
    if _compute_factor(target, header_unit):
        target = header_unit
    elif header_unit:
        emit_warning(f"The header has {label!r}, but its cells are in {target}, which was used.")

    converted_lines, unitless_lines, message = [], [], ""
    for line, cell in cells.items():
        factor = _compute_factor(units.get(line, target), target)
        if line not in units:
            if cell and target != header_unit and not isinstance(cell, str):
                unitless_lines.append(line)
        elif isinstance(cell, str):
            cells[line] = f"{cell} {units[line]}"
        elif not factor:
            cells[line] = f"{cell:.15g} {units[line]}"
            message = message or f"{cells[line]!r} on line {line} is not in {target}. Convert it"
        elif factor != 1:
            cells[line] = float(Decimal(str(cell)) * factor)
            converted_lines.append(line)
    if converted_lines:
        emit_warning(
            f"Line {converted_lines[0]} has {name!r} in {units[converted_lines[0]]}, which was "
            f"converted to {target} (cells converted: {len(converted_lines)})."
        )
    if unitless_lines:
        emit_warning(
            f"Line {unitless_lines[0]} has no unit for {name!r}, and was read in {target} (cells "
            f"without a unit: {len(unitless_lines)}). If it is in another unit, add that."
        )
    dtype = object if message else column.dtype
    return pd.Series(cells, dtype=dtype).reindex(column.index), f"{name} ({target})", message


def _compute_factor(unit: str, target: str) -> Decimal | None:
    """Return the size of `unit` in `target`, or None if it is not known."""
    (base, size), (target_base, target_size) = (
        UNIT_SIZES.get(each, (each, Decimal(1))) for each in (unit, target)
    )
    return size / target_size if base == target_base else None
