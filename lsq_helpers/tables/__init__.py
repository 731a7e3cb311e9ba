"""The reader of users' data files. `read_table` in reader.py calls the other modules.

loading, sheets, segments and reshaping produce text. layout finds where its table is, using dialect
and header. parsing passes the data to pandas, after rows and summaries have selected them. columns,
times and dates convert what pandas left as text, using cells. cell_units takes the units out of the
text, and applies them to the columns.

A new heuristic needs a real instrument's file that calls for it.
"""
