"""Makes the page of findings and the notes of known failures from records, and holds those to runs."""
