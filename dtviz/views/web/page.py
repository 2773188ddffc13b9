"""A whole HTML page that needs no other file and makes no request."""

from collections.abc import Iterable

from markupsafe import Markup

from dtviz.views.web.markup import asset, root_attributes, tag

GENERATOR = '<meta name="generator" content="dtviz">'

_HEAD = Markup(f"""<meta charset="utf-8">{GENERATOR}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">""")


def document(
    title: str, body: object, styles: Iterable[str] = (), scripts: Iterable[str] = ()
) -> str:
    """`styles` and `scripts` name files in `web/`; the scripts are joined into one module."""
    css = "\n".join(map(asset, ["style.css", "page.css", *styles]))
    code = "\n".join(map(asset, scripts))
    head = tag("head", _HEAD, tag("title", title), tag("style", Markup(css)))
    script = tag("script", Markup(code), type="module") if code else None
    page = tag(
        "html", head, tag("body", body, script, class_="dtviz"), lang=root_attributes()["lang"]
    )
    return f"<!doctype html>\n{page}\n"
