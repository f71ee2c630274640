"""Reading a file of sheets, however it was saved. Start at `reading.py`.

CSV text and a workbook's tab each become a grid. A grid or JSON text becomes entries, which are
each character's cells. An entry becomes a sheet.
"""
