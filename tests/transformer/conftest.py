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
TINY = {  # architecture: (auto class, settings)
    "bert": ("MaskedLM", {}),
    "distilbert": ("MaskedLM", {"hidden_dim": 32}),
    "roberta": ("MaskedLM", {}),
    "xlm-roberta": ("MaskedLM", {}),
    "camembert": ("MaskedLM", {}),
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
    """Save a small random model of an architecture; gives its folder and transformers' own eager model."""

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
            architecture, **sizes, **ids, **settings, initializer_range=0.5
        )
        with seeded(0):
            model = getattr(transformers, f"AutoModelFor{head or usual}").from_config(
                config, attn_implementation="eager"
            )
        folder = tmp_path_factory.mktemp(architecture)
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
