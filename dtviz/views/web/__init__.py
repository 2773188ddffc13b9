"""HTML, with the stylesheets and scripts that go into it."""
