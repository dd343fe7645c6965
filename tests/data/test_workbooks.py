"""What is read from a workbook's sheets, errors and formulas."""

import re
import zipfile

import numpy as np
import openpyxl
import pytest

import pacverify


def test_one_sheet_of_several_must_be_chosen(tmp_path):
    book = openpyxl.Workbook()
    for name in "Old", "New":
        for row in ["a", "y"], [name, True]:
            (book[name] if name in book else book.create_sheet(name)).append(row)
    book.save(path := tmp_path / "t.xlsx")
    with pytest.raises(pacverify.InputError, match=r"Old, New\. Choose one with --sheet"):
        pacverify.learn("find-s", path)
    assert pacverify.learn("find-s", path, sheet="new").hypothesis == ["New"]


def saved(rows, path, stored=None):
    """openpyxl stores no value for a formula. `stored` stands for what other programs do."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            for old, new in (stored or {}).items():
                text = re.sub(old, new, text)
            archive.writestr(name, text)
    return path


EMPTY_VALUE = r"<v ?/>|<v></v>"


@pytest.mark.parametrize(
    ("cell", "stored"), [("#N/A", {}), ("=1+1", {}), ("=1+1", {EMPTY_VALUE: "<v>0</v>"})]
)
def test_no_row_or_column_of_unknown_cells_is_lost(cell, stored, tmp_path):
    path, table = tmp_path / "t.xlsx", [[at, at, at % 2] for at in range(1, 5)]
    for lost in [np.s_[at] for at in range(1, 4)] + [np.s_[:, at] for at in range(3)]:
        rows = np.array(table, object)
        rows[lost] = cell
        with pytest.raises(pacverify.InputError, match="has no value"):
            pacverify.learn("find-s", saved(rows.tolist(), path, stored), header=False)
    saved([*table, [cell] * 3], path, stored)
    found = pacverify.learn("find-s", path, header=False, skip_missing=True)
    assert found.examples == 4 and "rows skipped" in "".join(found.notes)
    saved([["example", "u", "v"], [1, "a", "b"], [2, cell, cell]], path, stored)
    with pytest.raises(pacverify.InputError, match="line 3: a cell has an error"):
        pacverify.learn("supergraph", path, all_positive=True)


def test_a_formula_that_was_worked_out_is_its_value(tmp_path):
    rows, path = [["a", "y"], ["=1-1", 1]], tmp_path / "t.xlsx"
    zero = {EMPTY_VALUE: "<v>0</v>", 'fullCalcOnLoad="1"': ""}
    assert pacverify.learn("find-s", saved(rows, path, zero)).hypothesis == ["0"]
    blank = {"><f>": ' t="str"><f>'}
    assert pacverify.learn("find-s", saved([["a", "y"], [1, 1], ['=""'] * 2], path, blank)).ok
