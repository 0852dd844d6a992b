"""The peer's reader as it is published, on transformers and torch. Run by benchmarks/ask.py in a Python that has them.

Reads a JSON line [question, paragraphs], and writes each paragraph's best [margin, span].
"""

import json
import sys

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

checkpoint, threads, longest = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
torch.set_num_threads(threads)
tokenizer = AutoTokenizer.from_pretrained(checkpoint)
model = AutoModelForQuestionAnswering.from_pretrained(checkpoint)


def read(question: str, text: str) -> tuple[float, str]:
    inputs = tokenizer(question, text, truncation="only_second", max_length=384, return_tensors="pt")
    with torch.inference_mode():
        output = model(**inputs)
    starts, ends, skip = output.start_logits[0], output.end_logits[0], inputs.sequence_ids().index(1)
    scores = starts[skip:-1, None] + ends[skip:-1] - starts[0] - ends[0]
    scores = scores.masked_fill(torch.ones_like(scores).triu().tril(longest - 1) == 0, -torch.inf)
    first, last = divmod(int(scores.argmax()), len(scores))
    return float(scores.max()), tokenizer.decode(inputs["input_ids"][0, skip + first : skip + last + 1])


for line in sys.stdin:
    question, texts = json.loads(line)
    print(json.dumps([read(question, text) for text in texts]), flush=True)
