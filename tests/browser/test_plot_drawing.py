from playwright.sync_api import expect

from tests.app.samples import RIGHT, WRONG
from tests.browser.steps import open_exercise, submit


def drawn(page, selector, attribute):
    """The attribute of each matching shape, in the learner's plot and in the solution's."""
    plots = [page.get_by_role("img", name=name).first for name in ("from your code", "from the solution")]
    expect(plots[0]).to_be_visible()
    read = "(shapes, name) => shapes.map((shape) => shape.getAttribute(name))"
    return [plot.locator(selector).evaluate_all(read, attribute) for plot in plots]


def test_a_wrong_hinge_looks_wrong_and_a_right_one_the_same(page, built_in):
    solution = built_in["hinge-loss"].spec.solution
    open_exercise(page, "hinge-loss")
    submit(page, "def hinge_loss(y, s):\n    return float(sum(1 - a * b for a, b in zip(y, s)))\n", "Wrong answer")
    yours, right = drawn(page, "g[stroke*=series] path", "d")
    assert yours != right
    submit(page, solution, "Accepted")
    yours, right = drawn(page, "g[stroke*=series] path", "d")
    assert yours == right != []


def test_a_long_legend_leaves_room_for_the_title_on_a_phone(new_page, built_in):
    page = new_page(width=390)
    open_exercise(page, "hinge-loss")
    submit(page, built_in["hinge-loss"].spec.solution, "Accepted")
    expect(page.locator(".legend li").first).to_be_visible()
    title = page.locator("figure h3").first.bounding_box()
    assert title["width"] > title["height"]


def test_points_with_a_boundary_and_margins(page, built_in):
    open_exercise(page, "svm-subgradient")
    submit(page, built_in["svm-subgradient"].spec.solution, "Accepted")
    points, _ = drawn(page, "g[fill*=series] > *", "class")
    lines, _ = drawn(page, "g[stroke*=ink] path", "d")
    margins, _ = drawn(page, "g[stroke-dasharray] path", "d")
    assert (len(points), len(set(lines)), len(set(margins))) == (40, 3, 2)


def test_heat_maps_differ_where_the_values_do(page):
    open_exercise(page, "doubling-a-matrix")
    submit(page, WRONG, "Wrong answer")
    yours, right = drawn(page, "rect[fill]", "fill")
    assert [first == second for first, second in zip(yours, right, strict=True)] == [False] * 5 + [True] * 7


def test_what_cannot_be_drawn_is_explained_beside_the_right_plot(page):
    open_exercise(page)
    submit(page, RIGHT.replace("2 * np.asarray(x)", "None"), "Wrong answer")
    expect(page.locator(".canvas").first).to_contain_text("cannot be drawn")
    expect(page.get_by_role("img", name="from the solution")).to_be_visible()
