"""Imports files as a GM would, and makes small workbooks to import."""

import json
import zipfile
from xml.sax.saxutils import escape

from nova_tui import systems
from nova_tui.cli.main import main
from nova_tui.exchange.formats.grid import column_letter
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders


class Importer:
    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys

    def file(self, data, name="foes.csv"):
        path = self.folder / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def run(self, *arguments):
        self.status = main(list(map(str, arguments)))
        self.out, self.err = self._capsys.readouterr()
        assert "crashed" not in self.err
        return self

    def __call__(self, data, *flags, name="foes.csv"):
        """The fields of each entry that was not refused, by name."""
        path = self.file(data, name) if isinstance(data, str | bytes) else data
        self.run("import", path, "--json", *flags)
        self.result = json.loads(self.out) if self.out else {"entries": [], "remarks": []}
        self.remarks = "\n".join(self.result["remarks"])
        self.outcomes = [entry["outcome"] for entry in self.result["entries"]]
        return {entry["name"]: entry["fields"] for entry in self.result["entries"] if entry["fields"]}


def stored(name, kind="enemy", system="nova"):
    library = Library(system, Folders.locate().content)
    return systems.load(system).rules().kinds[kind].check(library.find(kind, name), library)


def content_bytes():
    return {path: path.read_bytes() for path in Folders.locate().content.rglob("*") if path.is_file()}


def xlsx(path, extra="", merged=(), hidden=(), **sheets):
    """`extra` is XML for further rows of each sheet. A cell that begins with = is a formula worth 3."""

    def cell(address, value):
        if not isinstance(value, str):
            return f'<c r="{address}"><v>{value}</v></c>'
        if value.startswith("="):
            return f'<c r="{address}"><f>{value[1:]}</f><v>3</v></c>'
        return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""

    numbers = range(1, len(sheets) + 1)
    listing = "".join(
        f'<sheet name="{name}" sheetId="{n}" state="{"hidden" if name in hidden else "visible"}" r:id="r{n}"/>'
        for n, name in enumerate(sheets, 1)
    )
    merges = "<mergeCells>" + "".join(f'<mergeCell ref="{cells}"/>' for cells in merged) + "</mergeCells>"
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(f'<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/s{n}.xml"/>' for n in numbers)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        root = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets>{listing}</sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for number, rows in enumerate(sheets.values(), 1):
            cells = (
                "".join(cell(f"{column_letter(x)}{y}", v) for x, v in enumerate(row)) for y, row in enumerate(rows, 1)
            )
            xml = "".join(f'<row r="{y}">{row}</row>' for y, row in enumerate(cells, 1)) + extra
            archive.writestr(
                f"xl/worksheets/s{number}.xml", f"<worksheet><sheetData>{xml}</sheetData>{merges}</worksheet>"
            )
    return path


def ods(path, rows, extra=""):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    xml = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows) + extra
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<office:spreadsheet><table:table table:name="Foes">{xml}</table:table></office:spreadsheet>'
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    return path
