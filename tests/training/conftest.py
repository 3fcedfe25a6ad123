import re
from dataclasses import replace
from functools import cache

import pytest

import corefer
from corefer.corpus import cut, keep_mentions


@pytest.fixture(scope="session")
def mail():
    """Two short threads, without the spans that are in two chains."""
    whole = corefer.read("example-mail")
    documents = [d for thread in cut(whole, "subtopic")[:2] for d in thread.documents[:2]]
    spans = [m.span for m in whole.mentions() if whole.document(m.document) in documents]
    chains = keep_mentions(whole.chains, lambda mention: spans.count(mention.span) == 1)
    return replace(whole, documents=documents, chains=chains, name="two-threads")


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """An untrained BERT that knows the examples' words. As SpanBERT, it has no tokenizer files."""
    import torch
    from transformers import BertConfig, BertModel

    folder = tmp_path_factory.mktemp("encoders") / "tiny"
    texts = (d.text for name in ("mail", "news") for d in corefer.read(f"example-{name}").documents)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    words += sorted({word for text in texts for word in re.findall(r"\w+|\S", text)})
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": 130}
    config = BertConfig(vocab_size=len(words), num_hidden_layers=1, num_attention_heads=2, **sizes)
    BertModel(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(words))
    return folder


@pytest.fixture(scope="session")
def trained(mail, tiny, tmp_path_factory):
    """For each method, a model that has been over `mail` many times."""

    @cache
    def train(method):
        return corefer.train(
            mail,
            output=tmp_path_factory.mktemp("models") / method,
            method=method,
            encoder=tiny,
            hidden=48,
            max_span=4,
            epochs=80,
            learning_rate=0.015,
            encoder_rate=0.002 if method == "spanbert" else None,
        )

    return train
