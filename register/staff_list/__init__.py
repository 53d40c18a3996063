"""Lists of people, from a file or pasted text: the staff list, and names from paper."""
