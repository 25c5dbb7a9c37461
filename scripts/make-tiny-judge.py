"""Makes lib/testing/tiny-judge: a DeBERTa-v3 with the built-in judge's architecture and file formats, small enough to
keep here. It knows only the sentences in sentences.json. Needs `pip install torch transformers`."""

import hashlib
import json
import random
import re
import string
from pathlib import Path

import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

FOLDER = Path(__file__).parent.parent / "lib/testing/tiny-judge"
MODEL = FOLDER / "model"
SENTENCES = json.loads((FOLDER / "sentences.json").read_text())
FACTS = SENTENCES["facts"]
LABELS = ["entailment", "neutral", "contradiction"]
SPECIAL = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
WORDS = sorted(set(re.findall(r"[A-Za-z]+", " ".join([*SENTENCES["unrelated"], *(s for f in FACTS for s in f.values())]))))
STEPS = 1200


def make_tokenizer():
    pieces = [(token, 0.0) for token in SPECIAL] + [(f"▁{word}", -3.0) for word in WORDS]
    pieces += [(character, -8.0) for character in "▁" + string.ascii_letters + string.digits + string.punctuation]
    tokenizer = Tokenizer(models.Unigram(pieces, unk_id=SPECIAL.index("[UNK]")))
    tokenizer.add_special_tokens(SPECIAL)
    tokenizer.normalizer = normalizers.Sequence([normalizers.Strip(), normalizers.Replace(Regex(r"\s+"), " ")])
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.Metaspace()])
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", pair="[CLS] $A [SEP] $B:1 [SEP]:1", special_tokens=[("[CLS]", 1), ("[SEP]", 2)]
    )
    return tokenizer


def make_model(vocab_size):
    return DebertaV2ForSequenceClassification(
        DebertaV2Config(
            vocab_size=vocab_size,
            hidden_size=32,
            pooler_hidden_size=32,
            intermediate_size=64,
            num_hidden_layers=2,
            num_attention_heads=4,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            # Large enough that a mistake in the relative positions shows in the logits.
            initializer_range=0.1,
            relative_attention=True,
            position_buckets=256,
            position_biased_input=False,
            pos_att_type=["p2c", "c2p"],
            norm_rel_ebd="layer_norm",
            share_att_key=True,
            id2label=dict(enumerate(LABELS)),
            label2id={label: index for index, label in enumerate(LABELS)},
        )
    )


def gibberish():
    words = ["".join(random.choices(string.ascii_lowercase, k=random.randint(2, 5))) for _ in range(random.randint(1, 3))]
    return " ".join(["The", *words]) + "."


def example():
    shown = random.sample(FACTS, random.randint(1, len(FACTS)))
    premise = [fact["source"] for fact in shown]
    if random.random() < 0.3:
        premise.insert(random.randint(0, len(premise)), gibberish())
    if random.random() < 0.2:
        return " ".join(premise), random.choice([*SENTENCES["unrelated"], gibberish(), gibberish()]), "neutral"
    fact = random.choice(FACTS)
    kind = random.choice(["source", "entailed", "contradicted"])
    label = "contradiction" if kind == "contradicted" else "entailment"
    return " ".join(premise), fact[kind], label if fact in shown else "neutral"


def train(model, tokenizer):
    optimizer = torch.optim.AdamW(model.parameters(), lr=3e-3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.05, STEPS)
    tokenizer.enable_padding()
    for _ in range(STEPS):
        batch = [example() for _ in range(24)]
        ids = torch.tensor([one.ids for one in tokenizer.encode_batch([pair[:2] for pair in batch])])
        labels = torch.tensor([LABELS.index(label) for *_, label in batch])
        loss = model(input_ids=ids, attention_mask=(ids != 0).long(), labels=labels).loss
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
    tokenizer.no_padding()
    print(f"Last loss: {loss.item():.4f}")


def reference(model, tokenizer):
    """What transformers itself answers. The long pairs reach the logarithmic position buckets."""
    whole = " ".join(fact["source"] for fact in FACTS)
    pairs = [
        (whole, FACTS[0]["entailed"]),
        (whole, FACTS[1]["contradicted"]),
        (whole, SENTENCES["unrelated"][0]),
        ("Café 12:  shut\nuntil 3 May.", "It is shut."),
        (" ".join([whole] * 26), FACTS[2]["entailed"]),
        (" ".join([FACTS[0]["source"], *(gibberish() for _ in range(32))]), FACTS[0]["contradicted"]),
    ]
    for premise, hypothesis in pairs:
        ids = tokenizer.encode(premise, hypothesis).ids
        logits = model(input_ids=torch.tensor([ids])).logits[0].tolist()
        yield {"premise": premise, "hypothesis": hypothesis, "tokens": len(ids), "logits": logits}


def manifest():
    contents = {file.name: file.read_bytes() for file in sorted(MODEL.iterdir())}
    files = [{"name": name, "bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()} for name, data in contents.items()]
    revision = hashlib.sha1(b"".join(contents.values())).hexdigest()
    return {"repository": "proofrun/tiny-judge", "revision": revision, "licence": "Proofrun’s own", "files": files}


def write_json(file, value):
    file.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n")


random.seed(1)
torch.manual_seed(1)
torch.set_num_threads(1)
tokenizer = make_tokenizer()
model = make_model(tokenizer.get_vocab_size())
train(model, tokenizer)
# The real model's weights are stored in half precision.
model.half().save_pretrained(MODEL)
tokenizer.save(str(MODEL / "tokenizer.json"), pretty=False)
special_names = dict(zip(["pad_token", "cls_token", "sep_token", "unk_token"], SPECIAL))
write_json(MODEL / "tokenizer_config.json", {"tokenizer_class": "DebertaV2Tokenizer", **special_names})
write_json(FOLDER / "reference.json", list(reference(model.float().eval(), tokenizer)))
write_json(FOLDER / "manifest.json", manifest())
