"""Who is at the table: their seats, their sheets, naming them, and what they carry."""
