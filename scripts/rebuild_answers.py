# /// script
# requires-python = ">=3.11"
# dependencies = ["numpy>=2.2,<3", "pandas>=3,<4", "torch>=2.13,<3", "transformers>=5.27,<6"]
# ///
"""Ask a language model about the review sentences: `uv run scripts/rebuild_answers.py`.

It stands apart from rebuild_data.py because it needs torch and a model of 720 MB.
docs/data.md describes the columns, the model and its licence.
"""

import copy
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch  # type: ignore[import-not-found]
import transformers  # type: ignore[import-not-found]

DATA = Path(__file__).parents[1] / "lessons_lib" / "stories" / "data"
MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
REVISION = "a10cc1512eabd3dde888204e902eca88bddb4951"
SENTENCES = 1200
BATCH = 24
DECIMALS = 4


class LanguageModel:
    """Reads each review once, and answers every question from a copy of that reading."""

    def __init__(self) -> None:
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
        self.model = transformers.AutoModelForCausalLM.from_pretrained(
            MODEL, revision=REVISION, dtype=torch.float32
        )
        chat = self.tokenizer.apply_chat_template(
            [{"role": "user", "content": "{}"}], add_generation_prompt=True, tokenize=False
        )
        opening, self.closing = chat.split("{}")
        self.opened = transformers.DynamicCache()
        self.read([self.tokens(opening)], self.opened)
        self.words = np.array(
            [self.tokenizer.decode([token]).strip() for token in range(len(self.tokenizer))]
        )
        self.is_yes = np.char.lower(self.words) == "yes"
        self.is_no = np.char.lower(self.words) == "no"

    def tokens(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False))

    def read(self, rows: list[list[int]], cache: Any) -> Any:
        """Adds the rows to the cache, and gives the chance of each token to come next."""
        logits = self.model(torch.tensor(rows), cache=cache, logits_to_keep=1).logits
        return logits[:, -1].softmax(dim=1).numpy()

    def ask(self, reviews: "pd.Series[Any]", questions: "pd.Series[str]") -> pd.DataFrame:
        """The reviews are lists of tokens of one length, so that none needs padding."""
        cache = copy.deepcopy(self.opened)
        cache.batch_repeat_interleave(len(reviews))
        self.read(reviews.tolist(), cache)
        answers = pd.DataFrame(index=reviews.index)
        for wording, question in questions.items():
            rows = [self.tokens(question + self.closing)] * len(reviews)
            chances = self.read(rows, copy.deepcopy(cache))
            yes, no = chances[:, self.is_yes].sum(axis=1), chances[:, self.is_no].sum(axis=1)
            answers[f"Answer {wording}"] = self.words[chances.argmax(axis=1)]
            answers[f"Score {wording}"] = (yes / (yes + no)).astype(float)
        return answers


def main() -> None:
    torch.set_grad_enabled(False)
    questions = pd.read_csv(DATA / "wordings.csv", index_col="Wording")["Question"]
    sentences = pd.read_csv(DATA / "reviews.csv", index_col="Sentence id")["Sentence"]
    sample = sentences.iloc[
        np.sort(np.random.RandomState(0).permutation(len(sentences))[:SENTENCES])
    ]
    model = LanguageModel()
    reviews = sample.map(lambda sentence: model.tokens(f'Review: "{sentence}"\n'))
    batches = []
    for _, alike in reviews.groupby(reviews.map(len)):
        for start in range(0, len(alike), BATCH):
            batches.append(model.ask(alike.iloc[start : start + BATCH], questions))
            print(f"{sum(map(len, batches)):,} of {len(sample):,} sentences", flush=True)
    answers = pd.concat(batches).loc[sample.index]
    answers.round(DECIMALS).to_csv(DATA / "llm-answers.csv", lineterminator="\n")


if __name__ == "__main__":
    main()
