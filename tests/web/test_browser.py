import re

from playwright.sync_api import expect

from relwhy.explain import Step
from relwhy.project import Project

# If a page ever read users' text as markup, these would become elements.
FIRM = "<b>Acme</b> & Sons"
PICTURE = "<img src=x>"
NAMES = f"name,type\nAda Byron,PER\nBen Okri,PER\nCy Young,PER\n{FIRM},ORG\nZenith,ORG\nOrbit,ORG\n"
NEWS = (
    f"🎉🎉 Ada Byron quietly founded {FIRM} {PICTURE} last year.\n\n"
    "Ben Okri is the brain behind Zenith.\n\nCy Young is the brain behind Orbit.\n"
)
RULES = f"""relation founded(PER, ORG) "X founded Y"
# {PICTURE}
"X quietly founded Y" | "X <i>began</i> Y" => founded(X, Y)
"""
PAGES = ["Review", "Facts", "Sentence", "Rules", "Documents", "Entities", "Audit", "History", "API"]


def open_page(page, title):
    assert page.locator("body :is(b, i), main img").count() == 0
    page.get_by_role("navigation").get_by_role("link", name=title).click()
    expect(page.locator("main h1")).to_have_text(title)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_the_whole_loop(visit, tmp_path):
    (tmp_path / "names.csv").write_text(NAMES, encoding="utf-8")
    project = Project(tmp_path / "kb", create=True)
    project.add(model="none", entities=tmp_path / "names.csv")
    page = visit(project, model="nominals")
    page.get_by_label("Answering as").fill("<i>Ann</i>")

    # An empty project says what to do first: upload.
    page.get_by_role("link", name="Go to documents").click()
    with page.expect_file_chooser() as chooser:
        press(page, "Add documents")
    files = {"<b>news.txt": NEWS, "facts.csv": "subject,relation,object\n,founded,Orbit\n"}
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": files[name].encode()} for name in files]
    )
    expect(page.locator("main")).to_contain_text("1 bad record left out")
    expect(page.locator("main")).to_contain_text("1 file added, with 3 pairs")
    expect(page.get_by_role("cell", name="<b>news.txt").first).to_be_visible()

    # Write a rule. The error is marked where it stands, although an emoji comes before it.
    open_page(page, "Rules")
    page.get_by_role("textbox", name="Rules").fill(RULES + '"X 🎉 Y" => foundd(X, Y)')
    expect(page.locator(".faulty mark")).to_have_text("foundd")
    expect(page.locator("main")).to_contain_text("Line 4, column 12")
    page.get_by_role("textbox", name="Rules").fill(RULES)
    press(page, "Save and learn")
    expect(page.locator("#messages")).to_contain_text("Rules saved")
    expect(page.locator("main")).to_contain_text("Covers 1 case")
    assert project.rules_file().text == RULES

    # Review by keyboard, and see the facts change.
    open_page(page, "Review")
    expect(page.locator(".question")).to_contain_text("brain behind")
    page.keyboard.press("1")
    expect(page.locator("aside")).to_contain_text("2 facts added, 0 withdrawn")
    page.keyboard.press("u")
    expect(page.locator("aside")).to_contain_text("0 facts added, 2 withdrawn")
    page.keyboard.press("1")
    expect(page.locator("aside")).to_contain_text("2 facts added, 0 withdrawn")
    open_page(page, "Facts")
    expect(page.locator("a.fact")).to_have_count(3)
    page.get_by_label("Search by name").fill("<b>")
    expect(page.locator("a.fact")).to_have_count(1)
    page.locator("a.fact").click()
    expect(page.locator(".sentence").first.locator(".entity")).to_have_text(["Ada Byron", FIRM])

    # Fix a rationale.
    page.get_by_role("link", name="Correct the reading").click()
    expect(page.locator(".words .x")).to_have_text(["Ada", "Byron"])
    for word in page.locator(".words .reason").all()[::-1]:
        word.click()
    press(page, "founded")
    expect(page.locator(".verdict")).to_contain_text("Because of “founded”. Only your words")
    page.get_by_label("The right label").select_option("founded")
    press(page, "Save correction")
    expect(page.locator("#messages")).to_contain_text("Correction saved")
    [correction] = project.corrections()
    [word] = correction.rationale
    assert (correction.label, word.start, word.text) == ("founded", NEWS.index("founded"), "founded")

    # See who said what, and undo the answer.
    open_page(page, "History")
    answer = page.get_by_role("row").filter(has_text="brain behind", has=page.get_by_role("button", name="Undo #"))
    expect(answer).to_contain_text("<i>Ann</i>")
    answer.get_by_role("button").click()
    expect(page.locator("#messages")).to_contain_text("0 facts added, 2 withdrawn")
    open_page(page, "Entities")
    expect(page.get_by_role("link", name=FIRM)).to_be_visible()
    open_page(page, "Facts")
    expect(page.locator("a.fact")).to_have_count(1)

    # Remove the document, and undo that too.
    open_page(page, "Documents")
    page.get_by_role("button", name=re.compile("^Remove .*news")).click()
    press(page, "Remove")
    expect(page.get_by_role("cell", name="<b>news.txt")).to_have_count(0)
    press(page, "Undo")
    expect(page.get_by_role("cell", name="<b>news.txt").first).to_be_visible()


def test_review_goes_on_while_learning_lags_and_owns_up_to_a_lost_answer(visit, project):
    page = visit(project)
    question = page.locator(".question")
    page.route("**/api/changes/*", lambda _: None)  # Never answered.
    seen = [question.inner_text()]
    for key in "s35":
        page.keyboard.press(key)
        seen.append(question.inner_text())
    assert len(set(seen)) == 4

    page.route(
        "**/api/answers", lambda route: route.abort() if '"yes"' in route.request.post_data else route.fallback()
    )
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("Your answer was not saved")
    expect(question).to_have_text(seen[-1])
    assert [entry.feedback.answer for entry in project.history()] == ["unsure", "no"]


def test_answers_that_outrun_the_learning_are_shown_together(visit, project):
    page, held = visit(project), []
    page.route("**/api/changes/*", lambda route: held.append(route))
    expect(page.locator(".question")).to_be_visible()
    for key in "151":
        with page.expect_response("**/api/answers"):
            page.keyboard.press(key)
    expect(page.get_by_text("Working out what follows")).to_be_visible()
    [first] = held
    first.continue_()
    page.unroute("**/api/changes/*")
    expect(page.locator("aside")).to_contain_text("With 1 earlier answer")
    expect(page.get_by_text("Working out what follows")).to_be_hidden()


def test_a_step_is_rejected_in_place_and_the_selection_downloads(visit, project):
    page = visit(project, path="/#/facts?relation=owns&status=inferred")
    press(page, "Download")
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    assert "Halcyon Group,owns,Quillon Optics" in download.value.path().read_text(encoding="utf-8-sig")

    page.locator("a.fact").first.click()
    expect(page.locator(".graph")).to_contain_text("Brightloom Sensors")
    page.get_by_role("button", name="Reject").last.click()
    expect(page.locator("main header")).to_contain_text("Not believed")
    press(page, "Undo")
    expect(page.locator("main header")).to_contain_text("Inferred")


def test_rules_that_changed_on_disk_are_combined_with_the_draft(visit, project):
    page, file = visit(project, path="/#/rules"), project.path / "rules.txt"
    editor, original = page.get_by_role("textbox", name="Rules"), file.read_text()
    editor.fill(original + "# mine\n")
    file.write_text(original + "# theirs\n")
    editor.press("Control+s")
    press(page, "Add my changes to it")
    assert file.read_text() == original + "# theirs\n"

    add = page.get_by_role("button", name=re.compile("^Add .*=>")).first
    suggested = add.get_attribute("aria-label").removeprefix("Add ")
    add.click()
    press(page, "Add a relation")
    page.get_by_label("Its name").fill("place of death")
    page.get_by_label("What it means").fill("X died in Y")
    press(page, "Add")
    expect(editor).to_have_value(re.compile("died"))
    press(page, "Save and learn")
    expect(page.locator("#messages")).to_contain_text("Rules saved")
    declared = 'relation `place of death` "X died in Y"'
    assert file.read_text() == f"{original}# theirs\n# mine\n{suggested}\n{declared}\n"


def test_entities_are_merged_and_split_and_facts_audited(visit, project):
    page = visit(project, path="/#/entities")
    page.get_by_label("Search by name").fill("Quillon")
    press(page, "Merge Quillon Optics")
    page.get_by_label("It is the same as").fill("Brightloom Sensors")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Merge Quillon Optics")).to_have_count(0)
    press(page, "Split Brightloom Sensors")
    page.get_by_label("Spelled").select_option("Quillon Optics")
    page.get_by_label("Their new name").fill("Quillon Ltd")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Quillon Ltd")).to_be_visible()

    open_page(page, "Audit")
    press(page, "Start the audit")
    expect(page.locator(".quiz")).to_contain_text("Fact 1 of")
    page.keyboard.type("115")
    expect(page.get_by_role("row", name="All relations 50% or more")).to_contain_text("2 of 3")


def test_the_sentence_page_works_by_keyboard_without_a_project(visit):
    page = visit(model="nominals")
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["Sentence", "API"])
    page.get_by_role("textbox").fill("👩‍🔬 kettle beside old lamp")
    page.keyboard.press("Control+Enter")
    page.locator(".words button").first.focus()
    for key in ["ArrowRight", "Space", "End", "Space"]:
        page.keyboard.press(key)
    press(page, "entity Y")
    press(page, "old")
    expect(page.get_by_label("The right label")).to_contain_text("kettle → old lamp")
    page.get_by_label("The right label").select_option(label="Another relation…")
    page.keyboard.type("nextTo\n")
    expect(page.get_by_label("The right label")).to_have_value("nextTo")
    press(page, "Save correction")
    press(page, "Retrain the reader")
    expect(page.locator(".comparison td")).to_contain_text(["kettle", "Wrong", "RightnextTo"])


def test_every_page_fits_a_phone_in_light_and_dark(visit, project):
    page = visit(project, model="nominals")
    page.set_viewport_size({"width": 340, "height": 700})
    for title in PAGES:
        open_page(page, title)
        assert page.locator("main .notice.bad").count() == 0, title
        assert page.locator("html").evaluate("html => html.scrollWidth") <= 340, title

    def brightness(scheme):
        page.emulate_media(color_scheme=scheme)
        return int(
            re.search(r"\d+", page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor"))[0]
        )

    assert brightness("dark") < 50 < 200 < brightness("light")


def test_an_answer_leaves_out_the_wordings_that_were_struck(visit, project, monkeypatch):
    kept, struck = "X headquartered in Y", "X grew up in Y"
    question = project.question_on_step(Step(f'"{struck}" | "{kept}"', "basedIn(X, Y)", 1))
    monkeypatch.setattr(project, "ask", lambda *_: [question])
    page = visit(project)
    press(page, struck)
    page.keyboard.press("1")
    expect(page.locator("aside")).to_contain_text("added")
    [entry] = project.history()
    assert kept in entry.summary
    assert struck not in entry.summary
