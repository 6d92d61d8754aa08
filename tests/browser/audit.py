"""Checks pages for accessibility in both themes, and that they fit a phone."""

from axe_playwright_python.sync_playwright import Axe

# Empty if the page fits. Otherwise by how much it does not, and the last elements that stick out.
_SIDEWAYS = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth === clientWidth) return [];
  const wide = [...document.querySelectorAll("body *")].filter((e) => e.getBoundingClientRect().right > clientWidth);
  return [scrollWidth - clientWidth, ...wide.slice(-3).map((e) => e.outerHTML.slice(0, 100))];
}"""
_VIOLATIONS = "async (options) => (await axe.run(options)).violations"


def serious_findings(page, axe, **options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe.axe_script)
    found = page.evaluate(_VIOLATIONS, {"resultTypes": ["violations"], **options})
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


def faults_on(page, names, frame=None):
    """`names` yields the name of each page as it is on show. With a `frame`, only what is in that is checked."""
    axe, faults, shown = Axe(), [], frame or page
    for name in names:
        faults += [(name, "light", *finding) for finding in serious_findings(shown, axe)]
        # A theme changes only colours.
        page.emulate_media(color_scheme="dark")
        colours = ["color-contrast", "link-in-text-block"]
        faults += [(name, "dark", *finding) for finding in serious_findings(shown, axe, runOnly=colours)]
        page.emulate_media(color_scheme="light")
        page.set_viewport_size({"width": 390, "height": 844})
        if too_wide := shown.evaluate(_SIDEWAYS):
            faults.append((name, "scrolls sideways", *too_wide))
        scrolling = ["scrollable-region-focusable"]
        faults += [(name, "phone", *finding) for finding in serious_findings(shown, axe, runOnly=scrolling)]
        page.set_viewport_size({"width": 1440, "height": 900})
    return faults
