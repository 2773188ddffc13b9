"""What axe-core finds in a page."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page, within):
    """Each serious or critical fault inside the elements that a selector matches."""
    for _ in range(3):  # boxes that scroll are marked once they have been laid out
        page.evaluate("new Promise(requestAnimationFrame)")
    found = Axe().run(page, within).response["violations"]
    return [
        f"{fault['id']}: {node['html'][:200]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
