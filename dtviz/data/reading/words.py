"""The words that mean something to the reader: missing values, headings, totals and notes."""

import re

from dtviz.data.identifiers import names_a_person, names_an_id

_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC!"
MISSING = frozenset(f"? ？ - － – — —— NA N/A n/a N/a NaN <NA> {_ERRORS}".split())
MISSING_AMONG_NUMBERS = frozenset(
    ["na", "n.a.", "nan", "NAN", "null", "NULL", "NaT", "--", ".", "/"]
)

COVER_SHEET = re.compile(r"(?i)read ?me|notes?|about|info|cover|instructions?|.{0,2}说明|封面|目录")
SURE_STATISTIC = re.compile(
    r"(?i)((grand |sub-?)totals?|[合总總小共] *[计計]|总和|汇总|标准差|中位数|总?人数|"
    r"(及格|优秀)率|(班级)?(最高|最低|最大|最小|平均|均)(值|分|数|成绩))[:：]?"
)
STATISTIC = re.compile(  # with the words that may also be a name or a level
    rf"{SURE_STATISTIC.pattern}|(totals?|sum|max(imum)?|min(imum)?|highest|lowest|"
    r"average|mean|median|最高|最低|平均)[:：]?"
)
NOTE = re.compile(
    r"(?i)[*#※]|```|(notes?|sources?|total|备注|注|说明|(数据|资料)?来源|"
    r"制表人?|合计) ?\d?[:：]|共 ?\d+"
)


def is_known_heading(cell: str) -> bool:
    """Whether a cell is one of the headings that stand above ids and names."""
    return names_an_id(cell, leading=False) or names_a_person(cell)
