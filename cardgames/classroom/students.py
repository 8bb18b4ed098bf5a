"""Says whose work each hand-in line is. One id is one student, and only the teacher joins two."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardgames.classroom.inbox import Line, comparable
from cardgames.classroom.work import Work, plain


@dataclass
class Student:
    """The `lines` of one student, and their `ids`. No other student has the same `label`."""

    name: str = ""
    label: str = ""
    ids: set[str] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)

    @property
    def senders(self) -> str:
        """The names in the chat or the form under which the lines came."""
        senders = {comparable(line.sender): line.sender for line in self.lines if line.sender}
        return plain(", ".join(senders.values()), 40)


def identify(lines: Sequence[Line], joins: Mapping[str, str]) -> tuple[list[Line], list[Student]]:
    """The `lines` with each student's label on their work, and the students in order of label.

    `joins` gives, for an id, the id of the student to whom the teacher has joined it.
    """
    works = {at: (line, line.work) for at, line in enumerate(lines) if line.work}
    ids = dict(_ids(works))
    found: dict[str, Student] = defaultdict(Student)
    owners = {at: found[joins.get(ids[at], ids[at])] for at in works}
    for at, (line, work) in works.items():
        owners[at].name = work.student or owners[at].name or plain(line.sender, 40)
        owners[at].ids.add(ids[at])
        owners[at].lines.append(line)
    _label(list(found.values()))
    labelled = list(lines)
    for at, (line, work) in works.items():
        labelled[at] = line._replace(work=replace(work, student=owners[at].label))
    return labelled, sorted(found.values(), key=lambda one: comparable(one.label))


def namesakes(students: Sequence[Student]) -> list[list[Student]]:
    """The groups of two or more students who have one name."""
    groups = defaultdict(list)
    for one in students:
        groups[comparable(one.name)].append(one)
    return [group for group in groups.values() if len(group) > 1]


def _ids(works: Mapping[int, tuple[Line, Work]]) -> Iterator[tuple[int, str]]:
    """An id for each line. A line of format 1 has none, and goes by its name and its sender."""
    known: dict[tuple[str, str], set[str]] = defaultdict(set)
    # The lines that say most come first, so that the order of the paste changes nothing.
    for at in sorted(works, key=lambda at: (not works[at][1].owner, not works[at][0].sender)):
        line, work = works[at]
        name, sender = comparable(work.student or line.name), comparable(line.sender)
        fitting = known[name, sender]
        id_ = work.owner or (min(fitting) if len(fitting) == 1 else f"{name} from {sender}")
        known[name, sender].add(id_)
        known[name, ""].add(id_)  # A line with no sender fits any student of its name.
        yield at, id_


def _label(students: Sequence[Student]) -> None:
    """Labels each student with their name, and namesakes with their sender or a number too."""
    names = Counter(comparable(one.name) for one in students)
    for one in students:
        is_shared = names[comparable(one.name)] > 1
        tells_apart = is_shared and comparable(one.senders) not in ("", comparable(one.name))
        one.label = f"{one.name} ({one.senders})" if tells_apart else one.name or "No name"
    labels, numbers = Counter(comparable(one.label) for one in students), Counter[str]()
    for one in students:
        start = one.label
        if labels[key := comparable(start)] > 1:
            while comparable(one.label) in labels:  # Someone may really be called "Owl #1".
                numbers[key] += 1
                one.label = f"{start} #{numbers[key]}"
