import csv
import io

import openpyxl
from pypdf import PdfReader

from reports import pages


def every_page(person, room):
    brief = f"{person.home}{room.path}report/"
    return "".join(person.pages.get(address).text for address in (brief, *(f"{brief}{name}/" for name in pages.NAMES)))


def download(person, room, extension, expect=200):
    response = person.pages.get(f"{person.home}{room.path}report.{extension}")
    assert response.status_code == expect
    return response


def pdf_text(person, room):
    pages = PdfReader(io.BytesIO(download(person, room, "pdf").content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def workbook(person, room):
    return openpyxl.load_workbook(io.BytesIO(download(person, room, "xlsx").content))


def csv_rows(person, room):
    return list(csv.DictReader(io.StringIO(download(person, room, "csv").content.decode("utf-8-sig"))))
