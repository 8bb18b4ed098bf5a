"""A student's work in a lesson, and the line that hands it in. See docs/formats.md."""

from cardgames.classroom.work.lines import Found, find_work_lines, plain, work_line
from cardgames.classroom.work.records import Answers, Outcome, Work, Wrong
