"""Each platform's downloads and importers, modelled on the sources that docs/platforms.md names.

Nothing here uses the package's own platform modules. Every `import_grades` returns the changes
that the platform would make, as {(person's number, column): value}.
"""

import csv
import io
import re
from datetime import datetime
from typing import NamedTuple

DUE_TIME = datetime(2027, 1, 29, 17, 0)


class Person(NamedTuple):
    number: int
    first_name: str
    last_name: str

    @property
    def login(self):
        return f"{self.last_name[0].lower()}_{self.number:03}"

    @property
    def student_number(self):
        return f"00{81000 + self.number}"

    @property
    def email(self):
        return f"{self.login}@example.edu"

    @property
    def internal_id(self):
        return 7000 + self.number


def format_csv(rows, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows(rows)
    return stream.getvalue()


def parse_csv(content):
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8"), newline=""))
    assert {len(row) for row in rows} <= {len(header)}
    return header, rows


class FakePlatform:
    keeps_earlier_attempts = False

    def __init__(self, people, title, max_points):
        self.people = people
        self.title = title
        self.max_points = max_points
        self.files = {}
        self.late_numbers = set()
        self.last_notebook_names = {}

    def submit(self, person, file_name, content, time):
        if time > DUE_TIME:
            self.late_numbers.add(person.number)
        name = self.name_file(person, file_name, time)
        self.files[name] = content
        if file_name.endswith(".zip"):
            self.last_notebook_names[person] = f"{name}/handout.ipynb"
        elif file_name.endswith(".ipynb"):
            self.last_notebook_names[person] = name

    def find_person(self, **attributes):
        ((name, value),) = attributes.items()
        return next(person for person in self.people if getattr(person, name) == value)


class FakeCanvas(FakePlatform):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.attachments = {}

    def name_file(self, person, file_name, time):
        attachment_id = 500_000 + len(self.attachments)
        self.attachments[attachment_id] = (person, file_name)
        name = re.sub(r"\W", "", f"{person.last_name}, {person.first_name}".lower())
        late = "LATE_" if time > DUE_TIME else ""
        return f"{name}_{late}{person.internal_id}_{attachment_id}_{file_name}"

    def export_roster(self):
        leading = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows = [
            [*leading, "Lab 1 (4410)", f"{self.title} (4411)", "Current Score"],
            [*[""] * 5, "", "Manual Posting", ""],
            ["    Points Possible", *[""] * 4, "10.00", f"{self.max_points}.00", "(read only)"],
        ]
        for person in self.people:
            name = f"{person.last_name}, {person.first_name}"
            identifiers = [person.internal_id, person.student_number, person.login]
            rows.append([name, *identifiers, f"Section {person.number % 3}", "9.00", "", "90.00"])
        rows.append(["Student, Test", 9999, "", "9f3a7c", "Section 0", "", "", ""])
        return format_csv(rows).encode("utf-8-sig")

    def import_grades(self, content):
        header, rows = parse_csv(content)
        assert header[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        # An empty cell is a change too: it deletes the grade.
        return {
            (self.find_person(internal_id=int(row[1])).number, column): value
            for row in rows
            for column, value in zip(map(self.identify_column, header[5:]), row[5:], strict=True)
        }

    @staticmethod
    def identify_column(header):
        return "homework" if header.endswith("(4411)") else header

    def import_feedback(self, name):
        """Return the recipient, and the name under which they see the file."""
        user_id, attachment_id = [int(word) for word in name.split("_") if word.isdigit()][:2]
        assert not name.split("_")[-1].startswith("link")
        person, display_name = self.attachments[attachment_id]
        assert person.internal_id == user_id
        return person, display_name


class FakeMoodle(FakePlatform):
    def name_file(self, person, file_name, time):
        name = f"{person.first_name} {person.last_name}"
        return f"{name}_{person.internal_id}_assignsubmission_file/{file_name}"

    def export_roster(self):
        header = ["Identifier", "Full name", "ID number", "Email address", "Status", "Grade"]
        header += ["Maximum Grade", "Grade can be changed", "Last modified (submission)"]
        rows = [[*header, "Last modified (grade)", "Feedback comments"]]
        for person in self.people:
            late = "2 hours 5 mins late - " if person.number in self.late_numbers else ""
            rows.append(
                [
                    *(
                        f"Participant {person.internal_id}",
                        f"{person.first_name} {person.last_name}",
                    ),
                    *(person.student_number, person.email, f"Submitted for grading - {late} - "),
                    *("", f"{self.max_points}.00", "Yes", "-", "-", "An earlier comment"),
                ]
            )
        return format_csv(rows).encode("utf-8-sig")

    def import_grades(self, content):
        header, rows = parse_csv(content)
        assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
        changes = {}
        for row in (dict(zip(header, cells, strict=True)) for cells in rows):
            person = self.find_person(internal_id=int(row["Identifier"][len("Participant ") :]))
            if row["Grade"] and 0 <= float(row["Grade"]) <= self.max_points:
                changes[person.number, "homework"] = row["Grade"]
            if "Feedback comments" in row:
                changes[person.number, "comments"] = row["Feedback comments"]
        return changes

    def import_feedback(self, name):
        directory_name, file_name = name.split("/")
        _, participant_id, plugin_type, plugin_name, _ = directory_name.split("_", 4)
        assert (plugin_type, plugin_name) == ("assignsubmission", "file")
        return self.find_person(internal_id=int(participant_id)), file_name


class FakeBlackboard(FakePlatform):
    keeps_earlier_attempts = True

    def name_file(self, person, file_name, time):
        prefix = f"HW_1_{person.login}_attempt_{time:%Y-%m-%d-%H-%M-%S}"
        self.files[f"{prefix}.txt"] = f"Name: {person.first_name} ({person.login})".encode()
        return f"{prefix}_{file_name}"

    def export_roster(self):
        header = ["Last Name", "First Name", "Username", "Student ID", "Last Access"]
        header += ["Total [Total Pts: up to 10 Score] |1", "Lab 1 [Total Pts: 10 Score] |4410"]
        rows = [[*header, f"{self.title} [Total Pts: {self.max_points} Score] |4411"]]
        for person in self.people:
            identity = [person.last_name, person.first_name, person.login, person.student_number]
            rows.append([*identity, "2027-01-29 10:00:00", "9.00", "9.00", "Needs Grading"])
        # Its default download is tab-separated UTF-16.
        return format_csv(rows, delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16")

    def import_grades(self, content):
        assert re.fullmatch(rb'("[^"]*"(,|\r\n))+', content), "each CSV cell must be quoted"
        header, rows = parse_csv(content)
        return {
            (self.find_person(login=row[header.index("Username")]).number, column): value
            for row in rows
            for text, value in zip(header, row, strict=True)
            if text not in ("Last Name", "First Name", "Username", "Student ID")
            for column in ["homework" if text.endswith("|4411") else text]
        }


class FakeBrightspace(FakePlatform):
    keeps_earlier_attempts = True

    def name_file(self, person, file_name, time):
        self.files["index.html"] = b"<html></html>"
        clock = f"{time.hour % 12 or 12}{time.minute:02} {'AM' if time.hour < 12 else 'PM'}"
        name = f"{person.first_name} {person.last_name}"
        prefix = f"{person.internal_id}-4411 - {name} - Jan {time.day}, {time.year} {clock}"
        return f"{prefix}/{file_name}" if person.number % 2 else f"{prefix} - {file_name}"

    def export_roster(self):
        header = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
        header += ["Lab 1 Points Grade <Numeric MaxPoints:10>"]
        header += [f"{self.title} Points Grade <Numeric MaxPoints:{self.max_points} Weight:5>"]
        rows = [[*header, "End-of-Line Indicator"]]
        for person in self.people:
            identity = [person.last_name, person.first_name, person.email]
            rows.append([f"#{person.student_number}", f"#{person.login}", *identity, "9", "", "#"])
        return format_csv(rows).encode("utf-8-sig")

    def import_grades(self, content):
        header, rows = parse_csv(content)
        assert header[:2] == ["OrgDefinedId", "Username"]
        assert header[-1] == "End-of-Line Indicator"
        changes = {}
        for row in rows:
            person = self.find_person(student_number=row[0].removeprefix("#"))
            assert (row[0][0], row[1], row[-1]) == ("#", f"#{person.login}", "#")
            for text, value in zip(header[2:-1], row[2:-1], strict=True):
                item = re.fullmatch(r"(.*) Points Grade( <.*>)?", text)[1]
                changes[person.number, "homework" if item == self.title else item] = value
        return changes

    def import_feedback(self, name):
        prefix, file_name = re.fullmatch(r"(.* [AP]M)(?:/| - )(.*)", name).groups()
        assert any(submitted.startswith(prefix) for submitted in self.files)
        return self.find_person(internal_id=int(prefix.partition("-")[0])), file_name


FAKE_PLATFORMS = [FakeCanvas, FakeMoodle, FakeBlackboard, FakeBrightspace]
