"""Making small xlsx and ods workbooks from tabs, each a list of rows."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
ODS_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def xlsx(tabs, hidden=(), cells=None, formats=None):
    """Make an xlsx file. `cells` and number `formats` are put in the last tab, by address."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in tabs.items():
        tab = workbook.create_sheet(name)
        if name in hidden:
            tab.sheet_state = "hidden"
        for row in rows:
            tab.append(row)
    for address, value in (cells or {}).items():
        tab[address] = value
    for address, number_format in (formats or {}).items():
        tab[address].number_format = number_format
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def ods(tabs, after=""):
    """Make an ods file. `after` is XML for more rows at the end of each tab."""
    body = ""
    for name, rows in tabs.items():
        rows_xml = "".join(ods_row("".join(map(ods_cell, row))) for row in rows)
        body += f'<table:table table:name="{name}">{rows_xml}{after}</table:table>'
    content = (
        f"<office:document-content {ODS_NAMESPACES}><office:body><office:spreadsheet>{body}"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    manifest = "<manifest:manifest/>"
    return zipped({"mimetype": ODS_TYPE, "META-INF/manifest.xml": manifest, "content.xml": content})


def ods_row(cells, times=1):
    """Write a row of an ods file."""
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods_cell(value, times=1):
    """Write a cell of an ods file."""
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if value is None:
        return f"{start}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"{start} office:value-type={kind}>{text}</table:table-cell>"


def zipped(parts):
    """Make a zip file of these parts, by name."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()
