from functools import cache

import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from nlpviz.nn.training import seeded
from nlpviz.text.subwords import train_subwords
from nlpviz.transformer.network import Transformer

WORDS = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]", "the", "dog", "saw", "cat", "##s", "."]
SIZES = {"hidden_size": 16, "num_attention_heads": 4, "num_hidden_layers": 2, "intermediate_size": 32}
BART = {
    "decoder_layers": 3, "decoder_attention_heads": 4, "encoder_ffn_dim": 32, "decoder_ffn_dim": 32,
    "decoder_start_token_id": 0, "init_std": 0.5,
}  # fmt: skip
GEMMA = {"num_key_value_heads": 1, "head_dim": 8}
GEMMA_3 = GEMMA | {"sliding_window": 4, "layer_types": ["sliding_attention", "full_attention"]}
HYBRID = GEMMA | {
    "num_hidden_layers": 4, "layer_types": ["linear_attention", "full_attention"] * 2, "linear_key_head_dim": 4,
    "linear_value_head_dim": 4, "linear_num_key_heads": 2, "linear_num_value_heads": 2,
}  # fmt: skip
TINY = {  # architecture: (auto class, settings)
    "bert": ("MaskedLM", {}),
    "distilbert": ("MaskedLM", {"hidden_dim": 32}),
    "roberta": ("MaskedLM", {}),
    "xlm-roberta": ("MaskedLM", {}),
    "camembert": ("MaskedLM", {}),
    "albert": ("MaskedLM", {"embedding_size": 8}),
    "electra": ("MaskedLM", {"embedding_size": 8}),
    "deberta-v2": ("MaskedLM", {"relative_attention": True, "pos_att_type": ["p2c", "c2p"]}),
    "modernbert": ("MaskedLM", {"local_attention": 4, "cls_token_id": 1, "sep_token_id": 2}),
    "opt": ("CausalLM", {"ffn_dim": 32, "word_embed_proj_dim": 16, "init_std": 0.5}),
    "gpt_neox": ("CausalLM", {"rotary_pct": 0.5}),
    "bloom": ("CausalLM", {}),
    "mistral": ("CausalLM", {"num_key_value_heads": 2, "sliding_window": 4}),
    "phi3": ("CausalLM", {"num_key_value_heads": 2}),
    "gemma": ("CausalLM", GEMMA),
    "gemma2": ("CausalLM", GEMMA | {"sliding_window": 4, "attn_logit_softcapping": 2.0}),
    "gemma3_text": ("CausalLM", GEMMA_3 | {"final_logit_softcapping": 2.0}),
    "gemma3_text, both ways": ("CausalLM", GEMMA_3 | {"use_bidirectional_attention": True}),
    "qwen3_5_text": ("CausalLM", HYBRID),
    "xlnet": ("CausalLM", {"d_head": 4, "d_inner": 32}),
    "m2m_100": ("Seq2SeqLM", BART | {"pad_token_id": 3}),
    "gpt2": ("CausalLM", {"scale_attn_by_inverse_layer_idx": True}),
    "llama": ("CausalLM", {"num_key_value_heads": 2}),
    "qwen2": ("CausalLM", {"num_key_value_heads": 2}),
    "qwen3": ("CausalLM", {"num_key_value_heads": 2, "head_dim": 8}),
    "t5": ("Seq2SeqLM", {"d_ff": 32, "d_kv": 4, "num_decoder_layers": 3, "decoder_start_token_id": 0}),
    "bart": ("Seq2SeqLM", BART),
    "marian": ("Seq2SeqLM", BART | {"decoder_vocab_size": len(WORDS)}),
    "mpnet": ("MaskedLM", {}),
    "mamba": ("CausalLM", {}),
}


@pytest.fixture(scope="session")
def tiny_hub(tmp_path_factory):
    """Save a small random model of an architecture; gives its folder and transformers' own eager model.

    Tests share both, and change only copies.
    """

    @cache
    def build(architecture, head=None):
        tokenizer = Tokenizer(models.WordPiece({word: n for n, word in enumerate(WORDS)}, unk_token="[UNK]"))
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
        names = dict(
            zip(["pad_token", "cls_token", "sep_token", "unk_token", "mask_token"], WORDS, strict=False)
        )
        usual, settings = TINY[architecture]
        sizes = {"hidden_size": 16, "num_hidden_layers": 1} if architecture == "mamba" else SIZES
        ids = {"vocab_size": len(WORDS), "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
        config = transformers.AutoConfig.for_model(
            architecture.split(",")[0], **sizes | ids | settings, initializer_range=0.5
        )
        with seeded(0):
            model = getattr(transformers, f"AutoModelFor{head or usual}").from_config(
                config, attn_implementation="eager"
            )
        folder = tmp_path_factory.mktemp("model")
        model.save_pretrained(folder)
        fast = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, model_max_length=64, **names)
        fast.save_pretrained(folder)
        return folder, model.eval().requires_grad_(False)

    return build


@pytest.fixture
def network():
    """An untrained Transformer over letters, with layer norms that are not the identity."""
    letters = train_subwords(["abcdefgh "] * 2, 0).json
    with seeded(0):
        model = Transformer(letters, letters, width=16, heads=4, hidden=24, layers=2)
        for parameter in model.parameters():
            parameter.data += 0.1 * torch.randn_like(parameter)
    return model.eval()
