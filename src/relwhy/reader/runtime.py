"""Running a model's graphs on ONNX Runtime. The graphs hold no weights; they share those of one file."""

import os
from collections.abc import Sequence
from threading import Lock

import onnxruntime

from relwhy.reader.arrays import Floats, Ints
from relwhy.reader.folder import WEIGHTS, Folder, reading


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runtime:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.weights = folder.arrays(WEIGHTS)
        self.sessions: dict[str, onnxruntime.InferenceSession] = {}
        self.lock = Lock()

    def __call__(self, graph: str, tokens: Ints, bounds: Ints) -> Sequence[Floats]:
        with self.lock:
            if graph not in self.sessions:
                self.sessions[graph] = self._open(graph)
        session = self.sessions[graph]
        inputs = {"tokens": tokens, "bounds": bounds}
        outputs: list[Floats] = session.run(None, {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()})
        return outputs

    def _open(self, graph: str) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # One batch per core is faster than one batch on all cores.
        options.enable_mem_pattern = False  # It would keep a plan for every shape that it meets.
        options.log_severity_level = 4
        file = self.folder.file(f"{graph}.onnx")
        with reading(file):
            names = self.folder.config.graphs[graph]
            values = [onnxruntime.OrtValue.ortvalue_from_numpy(self.weights[name]) for name in names]
            options.add_external_initializers([f"network.{name}" for name in names], values)
            return onnxruntime.InferenceSession(file.read_bytes(), options, providers=["CPUExecutionProvider"])
