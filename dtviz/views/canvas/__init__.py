"""What every picture is made of: shapes, colours, marks and lettering, and their export."""
