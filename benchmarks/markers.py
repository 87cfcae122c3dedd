"""A plain entity-marker classifier in PyTorch, with no rationales. It shares no code with the reader."""

import random
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from relwhy.records import Mention

MARKERS = ["<h>", "</h>", "<t>", "</t>"]


def marked(mention: Mention) -> str:
    head, tail, text = mention.head, mention.tail, mention.text
    for offset, marker in sorted(zip((head.start, head.end, tail.start, tail.end), MARKERS, strict=True), reverse=True):
        text = f"{text[:offset]}{marker}{text[offset:]}"
    return text


class MarkerClassifier(nn.Module):
    def __init__(self, backbone: str, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = list(labels)
        self.tokenizer = AutoTokenizer.from_pretrained(backbone)
        self.tokenizer.add_tokens(MARKERS, special_tokens=True)
        self.model = AutoModel.from_pretrained(backbone)
        table = self.model.resize_token_embeddings(len(self.tokenizer), mean_resizing=False).requires_grad_(False)
        self.markers = self.tokenizer.convert_tokens_to_ids(MARKERS)
        table.weight[self.markers] = table.weight[self.tokenizer.convert_tokens_to_ids(list("@*#^"))]
        self.out = nn.Linear(2 * self.model.config.hidden_size, len(labels))
        self.to("cuda" if torch.cuda.is_available() else "cpu")

    def forward(self, texts: Sequence[str]) -> Tensor:
        batch = self.tokenizer(list(texts), padding=True, truncation=True, return_tensors="pt").to(self.model.device)
        states, rows = self.model(**batch).last_hidden_state, torch.arange(len(texts))
        starts = [(batch["input_ids"] == marker).int().argmax(1) for marker in self.markers[::2]]
        return self.out(torch.cat([states[rows, start] for start in starts], -1))

    def batches(self, texts: Sequence[str], size: int = 32) -> list[list[int]]:
        lengths = [len(ids) for ids in self.tokenizer(list(texts))["input_ids"]]
        order = sorted(range(len(texts)), key=lambda number: lengths[number] + random.random())
        return [order[start : start + size] for start in range(0, len(order), size)]

    def fit(self, mentions: Sequence[Mention], show: Callable[[Mention], str], epochs: int, rate: float = 2e-4) -> None:
        parts = [{"params": self.model.parameters()}, {"params": self.out.parameters(), "lr": 1e-3}]
        optimizer = torch.optim.AdamW(parts, rate, fused=True)
        steps = epochs * -(-len(mentions) // 32)
        schedule = get_linear_schedule_with_warmup(optimizer, steps // 16, steps)
        targets = torch.tensor([self.labels.index(mention.labels[0]) for mention in mentions]).to(self.model.device)
        self.train()
        for _ in range(epochs):
            texts = [show(mention) for mention in mentions]
            batches = self.batches(texts)
            for batch in random.sample(batches, len(batches)):
                nn.functional.cross_entropy(self([texts[number] for number in batch]), targets[batch]).backward()
                nn.utils.clip_grad_norm_(self.parameters(), 1.0)
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()

    @torch.inference_mode()
    def predict(self, texts: Sequence[str]) -> list[str]:
        self.eval()
        found: dict[int, int] = {}
        for batch in self.batches(texts):
            found |= zip(batch, self([texts[number] for number in batch]).argmax(-1).tolist(), strict=True)
        return [self.labels[found[number]] for number in range(len(texts))]
