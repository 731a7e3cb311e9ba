"""Compares the executions that produced an answer with the saved cells, without running either.

A sequence of executions is replayed symbolically. Each statement gets a hash of its syntax tree,
of the statements before it in its cell, and of the hashes of the values that it reads. Two
sequences that give an answer's cell the same hash therefore compute the same answer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .effects import Effects, Write, analyze_cell, hash_text

MAX_REPLAY_STEPS = 300_000  # bounds the time that one crafted notebook can take
CHARACTERS_PER_STEP = 4


class ExecutionStatus(StrEnum):
    OK = "ok"
    ERROR = "error"
    INTERRUPTED = "interrupted"  # unlike an error, it does not recur in a rerun


class Execution(NamedTuple):
    source: str
    status: ExecutionStatus = ExecutionStatus.OK


class ReplayLimitError(Exception):
    """The replay needs more than MAX_REPLAY_STEPS steps."""


class Version(NamedTuple):
    hash: str = ""
    dependency_mask: int = 0  # bit i is set if execution i contributed

    def combine(self, others: Iterable[Version]) -> Version:
        hashes, mask = [], self.dependency_mask
        for other in others:
            hashes.append(other.hash)
            mask |= other.dependency_mask
        return Version(hash_text(self.hash, *sorted(hashes)), mask)


@dataclass(eq=False)
class HeapObject:
    """A mutable object. Every name that aliases it sees its version."""

    version: Version = field(default_factory=Version)


class Binding(NamedTuple):
    version: Version
    objects: frozenset[HeapObject] = frozenset()  # empty for a module or a function
    closures: tuple[Effects, ...] = ()
    is_iterator: bool = False


class Replay:
    """The symbolic state of a kernel. `cell_versions` has one entry for each execution."""

    def __init__(self, failing_hashes: Iterable[str] = ()) -> None:
        self.failing_hashes = set(failing_hashes)
        self.bindings: dict[str, Binding] = {}
        self.unbound = Binding(Version())  # changed by statements that may define any name
        self.cell_versions: list[Version] = []
        self.step_count = 0

    def execute(self, execution: Execution) -> Version:
        is_interrupted = execution.status == ExecutionStatus.INTERRUPTED
        version = Version("interrupted" if is_interrupted else "", 1 << len(self.cell_versions))
        previous_bindings = dict(self.bindings)
        self._count_steps(
            1 + len(execution.source) // CHARACTERS_PER_STEP + len(previous_bindings) // 100
        )
        for effects in analyze_cell(execution.source):
            version = self._apply_statement(effects, version)
        if execution.status == ExecutionStatus.ERROR:
            self.failing_hashes.add(version.hash)
        if is_interrupted or version.hash in self.failing_hashes:
            # The cell stopped at an unknown statement, so each name may keep its earlier value.
            self._count_steps(len(self.bindings))
            for name, binding in self.bindings.items():
                previous = previous_bindings.get(name, self.unbound)
                if binding is not previous:
                    self.bindings[name] = _merge_bindings(binding, previous, version)
        self.cell_versions.append(version)
        return version

    def _count_steps(self, step_count: int) -> None:
        self.step_count += step_count
        if self.step_count > MAX_REPLAY_STEPS:
            raise ReplayLimitError

    def _get_binding(self, name: str) -> Binding:
        return self.bindings.get(name, self.unbound)

    def _apply_statement(self, effects: Effects, previous: Version) -> Version:
        names, closures = self._resolve_reads(effects)
        is_opaque = effects.is_opaque or any(closure.is_opaque for closure in closures)
        inputs = []
        if is_opaque:
            for index, cell in enumerate(self.cell_versions):
                inputs.append(Version(f"{index}{cell.hash}", cell.dependency_mask))
        for name in names:
            binding = self._get_binding(name)
            self._count_steps(1 + len(binding.objects))
            value = binding.version.combine(item.version for item in binding.objects)
            inputs.append(Version(name + value.hash, value.dependency_mask))
        seed = Version(previous.hash + effects.syntax_hash, previous.dependency_mask)
        version = seed.combine(inputs)

        mutated = {name for name in names if self._get_binding(name).is_iterator}
        if any(closure.mutates_arguments for closure in closures):
            mutated |= names - {"homework"}
        overwritten = set().union(*(closure.global_writes for closure in closures))
        if is_opaque or effects.has_star_import:
            self._count_steps(len(inputs) + len(self.bindings))
            self.unbound = Binding(version.combine([self.unbound.version]))
            overwritten |= set(self.bindings)
        for name in mutated | overwritten:
            self._mutate(name, version)
        for name in overwritten:
            self.bindings[name] = _merge_bindings(Binding(version), self._get_binding(name))
        for write in effects.writes:
            self._apply_write(write, version, write.name in effects.definite_writes)
        return version

    def _resolve_reads(self, effects: Effects) -> tuple[set[str], list[Effects]]:
        """Return the names read, including by the functions that they refer to, and those."""
        names: set[str] = set()
        closures: list[Effects] = []
        pending = list(effects.reads)
        while pending:
            name = pending.pop()
            if name not in names:
                names.add(name)
                for closure in self._get_binding(name).closures:
                    self._count_steps(1 + len(closure.reads))
                    closures.append(closure)
                    pending += closure.reads
        return names, closures

    def _mutate(self, name: str, version: Version) -> None:
        objects = self._get_binding(name).objects
        self._count_steps(1 + len(objects))
        for item in objects:
            item.version = version.combine([item.version])

    def _apply_write(self, write: Write, version: Version, is_definite: bool) -> None:
        previous = self._get_binding(write.name)
        aliases = [self._get_binding(name) for name in write.aliases]
        objects = frozenset().union(*(alias.objects for alias in aliases))
        closures = [closure for alias in aliases for closure in alias.closures]
        self._count_steps(1 + len(aliases) + len(objects) + len(closures))
        if write.is_mutation:
            if write.name not in self.bindings:
                previous = Binding(previous.version, frozenset({HeapObject()}))
            if previous.objects:  # np.append(x, 1) does not mutate np
                self.bindings[write.name] = previous
                self._mutate(write.name, version)
                self.bindings[write.name] = previous._replace(
                    objects=previous.objects | objects,
                    closures=_drop_repeats([*previous.closures, *closures]),
                )
            return
        if write.closure:
            closures.append(write.closure)
        if not write.is_import and (write.is_iterator or not write.closure or aliases):
            objects |= {HeapObject()}
        is_iterator = write.is_iterator or any(alias.is_iterator for alias in aliases)
        binding = Binding(version, objects, _drop_repeats(closures), is_iterator)
        self.bindings[write.name] = binding if is_definite else _merge_bindings(binding, previous)


def _drop_repeats(closures: Iterable[Effects]) -> tuple[Effects, ...]:
    return tuple({id(closure): closure for closure in closures}.values())


def _merge_bindings(new: Binding, old: Binding, *conditions: Version) -> Binding:
    """Return the binding of a name that holds either `new` or `old`."""
    return Binding(
        new.version.combine([old.version, *conditions]),
        new.objects | old.objects,
        _drop_repeats(new.closures + old.closures),
        new.is_iterator or old.is_iterator,
    )


def select_dependencies(executions: Sequence[Execution]) -> list[Execution]:
    """Return, in order, the executions that the last one depends on, and the last one."""
    replay = Replay()
    for execution in executions:
        version = replay.execute(execution)
    return [executions[index] for index in _list_indices(version)]


def _list_indices(version: Version) -> list[int]:
    bits = reversed(f"{version.dependency_mask:b}")
    return [index for index, bit in enumerate(bits) if bit == "1"]


class Divergence(NamedTuple):
    """The dependencies of an answer that differ between its record and the saved cells."""

    saved_indices: list[int]
    executed_sources: list[str]


def find_divergence(executions: Sequence[Execution], sources: Sequence[str]) -> Divergence | None:
    """Return None if running `sources` in order gives the last what `executions` gave it."""
    recorded = Replay()
    for execution in executions:
        recorded.execute(execution)
    saved = Replay(recorded.failing_hashes)
    for source in sources:
        saved.execute(Execution(source))
    if recorded.cell_versions[-1].hash == saved.cell_versions[-1].hash:
        return None

    saved_hashes = {version.hash for version in saved.cell_versions}
    recorded_hashes = {version.hash for version in recorded.cell_versions}
    executed_sources = [
        execution.source
        for execution, version in zip(executions, recorded.cell_versions, strict=True)
        if version.hash not in saved_hashes
    ]
    saved_indices = [
        index
        for index in _list_indices(saved.cell_versions[-1])
        if saved.cell_versions[index].hash not in recorded_hashes
    ]
    return Divergence(saved_indices, executed_sources)
