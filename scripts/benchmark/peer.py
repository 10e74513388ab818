"""Measures mem0. It runs in an environment of its own, and imports nothing of Athena's.

peer.py fill|serve qdrant|faiss FOLDER

`serve` reads lines of `search N`, `add N` or `memory`, and answers each with a line of JSON.
Its memories and queries are single sentences, which is the work that suits it best.
"""

import hashlib
import json
import logging
import os
import random
import sys
import time
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

_MEMORIES, _BATCH, _WARM_UP = 10_000, 50, 3
_MODEL = "Xenova/all-MiniLM-L6-v2"
_USER = {"user_id": "robin"}
_PARTS = (
    ["Prefers", "Avoids", "Always adds", "Rarely uses", "Shortens", "Rewrites", "Drops", "Asks for"],
    ["the greeting", "a discount", "the meeting time", "long lists", "the sign-off", "price details", "an apology"],
    ["in replies", "in first contacts", "in renewals", "in support mail", "in call notes", "before the quarter ends"],
)


class MiniLm:
    def __init__(self, config: object = None) -> None:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer

        self.config = config
        self._tokenizer = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json"))
        self._tokenizer.enable_padding()
        self._session = onnxruntime.InferenceSession(hf_hub_download(_MODEL, "onnx/model.onnx"))

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return self.embed_batch([text])[0]

    def embed_batch(self, texts: list[str], memory_action: str | None = None) -> list[list[float]]:
        import numpy

        encoded = self._tokenizer.encode_batch(texts)
        ids, mask = (numpy.array([getattr(each, part) for each in encoded]) for part in ("ids", "attention_mask"))
        tokens = self._session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0})[0]
        pooled = (tokens * mask[..., None]).sum(axis=1)
        return list((pooled / numpy.linalg.norm(pooled, axis=1, keepdims=True)).tolist())


def _open(provider: str, folder: Path) -> Any:
    os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder)}
    logging.disable(logging.WARNING)
    from mem0 import Memory
    from mem0.utils.factory import EmbedderFactory

    EmbedderFactory.provider_to_class["huggingface"] = "__main__.MiniLm"
    store = {"path": str(folder / provider), "embedding_model_dims": 384, "collection_name": "benchmark"}
    store |= {"on_disk": True} if provider == "qdrant" else {"distance_strategy": "cosine"}
    config = {
        "embedder": {"provider": "huggingface", "config": {}},
        "vector_store": {"provider": provider, "config": store},
        # With infer=False the language model is never called.
        "llm": {"provider": "openai", "config": {"api_key": "unused"}},
        "history_db_path": str(folder / f"{provider}-history.db"),
    }
    return Memory.from_config(config)


def _sentence() -> str:
    return f"{' '.join(map(random.choice, _PARTS))} for account {random.randrange(_MEMORIES)}"


def _fill(memory: Any) -> None:
    """In one insert, with the payloads that `add` writes: FAISS saves its whole index after every one."""
    texts, now = [_sentence() for _ in range(_MEMORIES)], datetime.now(UTC).isoformat()
    batches = (texts[start : start + _BATCH] for start in range(0, _MEMORIES, _BATCH))
    vectors = [vector for batch in batches for vector in memory.embedding_model.embed_batch(batch)]
    shared = {**_USER, "role": "user", "created_at": now, "updated_at": now}
    payloads = [
        {**shared, "data": text, "text_lemmatized": text, "hash": hashlib.md5(text.encode()).hexdigest()}
        for text in texts
    ]
    memory.vector_store.insert(vectors=vectors, ids=[str(uuid.uuid4()) for _ in texts], payloads=payloads)


def _timed(call: Callable[[str], Any], rounds: int) -> list[float]:
    seconds = []
    for text in [_sentence() for _ in range(_WARM_UP + rounds)]:
        started = time.perf_counter()
        reply = call(text)
        seconds.append(time.perf_counter() - started)
        assert reply["results"]
    return seconds[_WARM_UP:]


def _serve(memory: Any) -> None:
    import psutil

    calls: dict[str, Callable[[str], Any]] = {
        "search": lambda text: memory.search(text, filters=_USER, top_k=5),
        "add": lambda text: memory.add(text, infer=False, **_USER),
    }
    for line in sys.stdin:
        name, _, rounds = line.strip().partition(" ")
        answer = psutil.Process().memory_info().rss if name == "memory" else _timed(calls[name], int(rounds))
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    action, store_name, where = sys.argv[1:]
    random.seed(action)
    {"fill": _fill, "serve": _serve}[action](_open(store_name, Path(where)))
