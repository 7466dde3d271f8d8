import json
import os
import subprocess
import zipfile

import pytest
from helpers import ENVIRONMENT, SCRIPTS, SUMMED_GRADIENT, A, csv_rows, solution, write_files

RIGHT, WRONG = solution(), solution(logistic_gradient=SUMMED_GRADIENT)
CANVAS_SHEET = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),01 Logistic (8),Current Score
    Points Possible,,,,,10.00,50.00,(read only)
"Kim, Alex",11,s1,akim1,A,9,,90
"Kim, Alex",12,s2,akim2,A,8,,80
"देवी, सीता",13,s3,sita,A,7,,70
"Ill, Cleo",14,s4,cleo,A,6,,60
=1+1,15,s5,away,A,5,,50
"""
CANVAS_DOWNLOAD = {
    "kimalex_11_901_exercise.py": RIGHT,
    "kimalex_11_950_exercise-1.py": WRONG,
    "kimalex_LATE_12_902_hw_1_2_final.py": RIGHT,
    "देवीसीता_13_text.html": "<p>See email</p>",
    "stranger_99_903_exercise.py": RIGHT,
}


def export(course, lms, sheet, *options, delimiter=",", **more):
    (course.root / "sheet.csv").write_text(sheet)
    done = course.logitlab("export", A, "--to", lms, "--sheet", "sheet.csv", *options, **more)
    path = course.root / "exports" / f"{A}-{lms}.csv"
    return done.output, csv_rows(path, delimiter) if path.exists() else None


@pytest.mark.parametrize("roster", ["before", "after", "never"])
def test_canvas_from_download_to_upload(course, roster):
    (course.root / "class.csv").write_text(CANVAS_SHEET)
    if roster == "before":
        course.logitlab("roster", "class.csv")
    course.collect_zip(CANVAS_DOWNLOAD)
    if roster == "after":
        course.logitlab("roster", "class.csv")
    course.configure(f'[assignments.{A}]\nexcused = ["cleo"]')
    assert len(course.grade()) == 4
    output, rows = export(course, "canvas", CANVAS_SHEET)
    excused = "" if roster == "never" else "EX"
    assert ("names 'cleo'" in output) == (roster == "never")
    assert [row["01 Logistic (8)"] for row in rows] == ["50.00", "42.5", "50", "", excused, ""]
    assert [row["Quiz (7)"] for row in rows] == ["10.00", "9", "8", "7", "6", "5"]
    assert rows[-1]["Student"] == "'=1+1"
    assert "not in the sheet: stranger_99" in output and "ungradable" in output
    assert "Collected 0" in course.collect_zip(CANVAS_DOWNLOAD).stdout
    assert list(course.root.glob("submitted/*/*/_superseded/*/exercise.py"))
    course.logitlab("return", A)
    returned = zipfile.ZipFile(course.root / "exports" / f"{A}-feedback.zip").namelist()
    assert len(returned) == 4 and "kimalex_LATE_12_902_feedback.html" in returned


def test_canvas_asks_before_it_overwrites_another_column(course):
    course.collect_zip({"kimalex_11_901_exercise.py": RIGHT})
    course.grade()
    sheet = CANVAS_SHEET.replace("01 Logistic", "Homework 1").replace("Quiz", "Logistics quiz")
    assert "--column" in export(course, "canvas", sheet, code=2)[0]
    assert export(course, "canvas", sheet, "--column", "homework 1")[1][1]["Homework 1 (8)"] == "50"


def test_canvas_files_that_only_look_like_resubmissions(course):
    course.collect_zip({"a_1_50_hw-1.py": RIGHT, "a_1_51_hw-2.py": "print()"})
    assert "later upload" in course.collect_zip({"a_1_40_hw.py": WRONG}).stdout
    assert course.scores() == {"a_1": 100}


def test_what_is_already_in_a_canvas_sheet(course):
    course.collect_zip(CANVAS_DOWNLOAD)
    course.grade()
    sheet = CANVAS_SHEET.replace("A,9,,", "A,9,EX,").replace("A,8,,", "A,8,30,")
    assert "no number" in export(course, "canvas", sheet.replace("50.00", "N/A"), code=2)[0]
    output, rows = export(course, "canvas", sheet)
    assert [row["01 Logistic (8)"] for row in rows[1:3]] == ["EX", "50"]
    assert "kimalex_12 had 30 in the sheet" in output


def test_a_class_list_after_the_download_joins_it_by_name(course):
    course.collect_zip({"lovelaceada_7_1_exercise.py": RIGHT})
    (course.root / "class.csv").write_text("id,name\nada,Ada Lovelace\n")
    course.logitlab("roster", "class.csv")
    assert [row["first_name"] for row in course.exported().values()] == ["Ada"]


def test_reweighted_exercises_still_fill_the_sheets_maximum(course):
    course.configure(f"[assignments.{A}]\npoints.sigmoid = 5")
    course.collect_zip({"kimalex_11_901_exercise.py": RIGHT})
    course.grade()
    rows = export(course, "canvas", CANVAS_SHEET.replace("50.00", "100"))[1]
    assert rows[1]["01 Logistic (8)"] == "100"


def test_the_later_moodle_download_counts(course):
    for day, text in [(1, WRONG), (10, RIGHT), (2, WRONG)]:
        with zipfile.ZipFile(course.root / "m.zip", "w") as archive:
            name = "Ada_1_assignsubmission_file/exercise.py"
            archive.writestr(zipfile.ZipInfo(name, (2027, 1, day, 0, 0, 0)), text)
        course.logitlab("collect", A, "--zip", "m.zip")
    assert course.scores() == {"ada_1": 100}


def test_moodle_in_another_language(course):
    (course.root / "class.csv").write_text(
        "id,name\nakim1,Alex Kim\nakim2,Alex Kim\njm,Jörg Müller"
    )
    course.logitlab("roster", "class.csv")
    course.collect_zip(
        {
            "Alex Kim_501_assignsubmission_file/exercise.py": RIGHT,
            "Alex Kim_502_assignsubmission_file_/exercise.py": WRONG,
            "Jörg Müller_503_assignsubmission_file_exercise.py": WRONG,
            "Eva Roth_504_assignsubmission_onlinetext/onlinetext.html": "later",
        }
    )
    assert course.scores() == {
        "alex_kim_501": 100,
        "alex_kim_502": 85,
        "jm": 85,
        "eva_roth_504": None,
    }
    sheet = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Geändert;Feedback als Kommentar\n"
    people = {
        502: "Alex Kim",
        501: "Alex Kim",
        503: "Jörg Müller",
        504: "Eva Roth",
        505: "Neu Hier",
    }
    sheet += "".join(f"Teilnehmer/in{n};{name};Abgegeben;;10,00;-;\n" for n, name in people.items())
    output, rows = export(course, "moodle", sheet, delimiter=";")
    assert [row["Bewertung"] for row in rows] == ["8,5", "10", "8,5", "", ""]
    assert "ungradable" in rows[3]["Feedback als Kommentar"] and rows[0]["Geändert"] == "-"
    assert "Neu Hier (505)" in output
    assert "5 students, 1 of them new" in course.logitlab("roster", "sheet.csv").stdout


def test_a_download_that_is_none_is_refused(course):
    assert "not a Canvas or Moodle" in course.collect_zip({"exercise.py": RIGHT}, code=2).stderr
    (course.root / "cut.zip").write_bytes(b"PK\3\4")
    assert "cut off" in course.logitlab("collect", A, "--zip", "cut.zip", code=2).stderr


@pytest.mark.parametrize(
    "text",
    [
        "id,first_name,last_name,email\n007,Zoë,Ng,z@example.org\nb,=cmd,Ng,\n",
        "\ufeffClass list;;;\r\n;;;\r\n ID ;FIRST NAME;Surname;E-Mail\r\n007;Zoë;Ng;z@example.org\r\n\r\nb;=cmd;Ng;\r\n",  # noqa: E501
        'Name\tUsername\tEmail address\n"Ng, Zoë"\t007 \tz@example.org\n=cmd Ng\tb\n',
    ],
)
def test_class_lists_as_spreadsheets_save_them(course, text):
    (course.root / "class.csv").write_bytes(text.encode())
    course.logitlab("roster", "class.csv")
    rows = [list(row.values())[:4] for row in course.exported().values()]
    assert rows == [["007", "Ng", "Zoë", "z@example.org"], ["b", "Ng", "'=cmd", ""]]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"id,name\na,One\na,Two\n", "lines 2 and 3"),
        (b"id\nok\n../up\n", "line 3"),
        (b"name\nAda\n", "no id"),
        (b"id,name\na,Zo\xeb\n", "UTF-8"),
        (b"", "no header"),
    ],
)
def test_a_bad_class_list_changes_nothing(course, data, words):
    (course.root / "class.csv").write_bytes(data)
    assert words in course.logitlab("roster", "class.csv", code=2).stderr
    assert course.exported() == {}


def test_gradescope_scripts(course, tmp_path):
    course.configure(f"[assignments.{A}]\npoints.sigmoid = 20")
    course.logitlab("export", A, "--to", "gradescope")
    root = tmp_path / "autograder"
    with zipfile.ZipFile(course.root / "exports" / f"{A}-gradescope.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    (root / "source" / "run_autograder").rename(root / "run_autograder")
    spy = f"print(open({str(root / 'source/course/secret_seed.txt')!r}).read())\n"
    write_files(root / "submission", {"hw.py": spy + WRONG})
    path = os.pathsep.join([str(SCRIPTS), os.defpath])
    environment = ENVIRONMENT | {"AUTOGRADER_ROOT": str(root), "PATH": path}
    for script in ("source/setup.sh", "run_autograder"):
        subprocess.run(["bash", script], cwd=root, env=environment, check=True)
    results = json.loads((root / "results" / "results.json").read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 95
    assert "PermissionError" in results["output"]
    assert [test["name"] for test in results["tests"] if test["status"] == "failed"] == [
        "logistic_gradient"
    ]
