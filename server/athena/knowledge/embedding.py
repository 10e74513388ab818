"""MiniLM under ONNX Runtime, and the search of its vectors. Only this module needs the `semantic` extra."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from athena.model.knowledge import SEMANTIC_FILES

_MOST_TOKENS = 256
_SCALE = 127 / 0.35
"""No component of a unit vector from this model is much above 0.35, so one byte holds each."""
_ROWS_AT_ONCE = 4_096


class Embedder:
    def __init__(self, folder: str) -> None:
        tokenizer, model = (str(Path(folder, name)) for name in SEMANTIC_FILES)
        self._tokenizer = Tokenizer.from_file(tokenizer)
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._tokenizer.no_padding()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A pool of threads would spin while the service is idle.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def embed(self, text: str) -> bytes:
        """One text at a time: in a batch, a quantised model lets each text sway the others."""
        ids = np.array([self._tokenizer.encode(text[: _MOST_TOKENS * 8]).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, given)[0][0].mean(axis=0)
        return bytes(np.clip(np.rint(mean / np.linalg.norm(mean) * _SCALE), -127, 127).astype(np.int8).tobytes())


def nearest(query: bytes, keys: list[Any], packed: bytearray, least: float) -> list[tuple[float, Any]]:
    """Cosine similarities of at least `least`, with their keys. Whole numbers make each independent of the rest."""
    wanted = np.frombuffer(query, np.int8).astype(np.float32)
    matrix = np.frombuffer(packed, np.int8).reshape(len(keys), len(wanted))
    blocks = [matrix[start : start + _ROWS_AT_ONCE] for start in range(0, len(keys), _ROWS_AT_ONCE)]
    scores = np.concatenate([np.einsum("ij,j->i", block.astype(np.float32), wanted) for block in blocks]) / _SCALE**2
    return [(float(scores[row]), keys[row]) for row in np.flatnonzero(scores >= least)]
