// A lesson's wide tables, formulas and code scroll as those in its figures do. It follows screen.js.

new ResizeObserver(() => markScrollers(document.body)).observe(document.body);
